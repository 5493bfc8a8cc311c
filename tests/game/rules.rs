//! Pairings of every board of a kind: what they say, and how they are rejected.

use avoidsat::{Ask, Method, Request, Search};
use serde_json::{Value, json};

use crate::common::Scratch;
use crate::{decisive, move_game};

const SWAP: &str =
    "answer each move with its image when you swap columns 1 and 2, 3 and 4, and so on";

/// The rules for `111/111` in `rules`, and its game on 20x20 in `board`.
fn certified() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("game 111/111 --method pairing --cert rules").exits(3);
    scratch.answer("game 111/111 --size 20 --cert board");
    scratch
}

fn pairing(certificate: &mut Value) -> &mut Value {
    &mut certificate["steps"][0]["uniform"]
}

fn boards(certificate: &mut Value) -> &mut Vec<Value> {
    pairing(certificate)["boards"].as_array_mut().unwrap()
}

#[test]
fn a_rule_is_given_as_data_and_in_words() {
    let scratch = Scratch::new();
    let answer = scratch.run("game 111/111 --method pairing --json --cert c").exits(3).json();
    let sides = json!([{"least": 1, "step": 1}, {"least": 2, "step": 2}]);
    assert_eq!(answer["rules"], json!([{"sides": sides, "winner": 2}]));
    assert_eq!((&answer["verdict"], &answer["strategies"]), (&json!("unknown"), &json!([SWAP])));
    let sentence = format!("On every board of even width, Player 2 wins: {SWAP}.");
    assert_eq!(scratch.answer("verify c")["account"][1], sentence);
}

#[test]
fn rules_stand_beside_single_boards_and_serve_later_games() {
    let scratch = certified();
    let answer =
        scratch.run("game 111/111 --using rules --timeout 0 --json --cert c").exits(3).json();
    assert_eq!(answer["rules"][0]["winner"], 2);
    assert_eq!(answer["boards"][4], json!({"size": "12x12", "winner": 2, "move": null}));
    scratch.run("verify c").exits(0);
    for given in ["c", "board"] {
        let line = format!("game 111/111 --size 4 --using {given} --timeout 0 --cert from-{given}");
        assert_eq!(scratch.answer(&line)["winner"], 2);
        scratch.run(&format!("verify from-{given}")).exits(0);
    }
    scratch.run("game 111/111 --size 5 --using c --timeout 0").exits(3);
    scratch.run("game 111/111 --size 4 --players 3 --using c --timeout 0").exits(3);
    scratch.run("game 111/110 --size 4 --using c --timeout 0").exits(3);
}

#[test]
fn a_rule_decides_a_board_of_any_size() {
    let scratch = Scratch::new();
    for (index, (game, winner)) in [
        ("111/111 --size 1000000", 2),
        ("111/111 --size 999999x1000000", 2),
        ("11/11/11 --size 1000000x7", 2),
        ("111/000/111 --size 1000000", 2),
        ("111/010/111 --size 1000000", 2),
        ("111/111 111/101/111 --size 1000000", 2),
        ("111/000//000/111 --size 99999x99999x100000", 2),
        ("10/01 --size 1000000 --method pairing", 1),
        ("01/10 --size 999999 --method pairing", 1),
        // Only a rule for the strip fits here, since the pattern does not.
        ("11/11/11/11 --size 3x1000000 --method pairing", 2),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(
            scratch.answer(&format!("game {game} --cert {index}"))["winner"],
            winner,
            "{game}"
        );
        assert_eq!(decisive(&mut scratch.certificate(&index.to_string()))["by"], "uniform");
        scratch.run(&format!("verify {index}")).exits(0);
    }
    scratch.run("game 111/111 --size 999999").refused("too large");
}

#[test]
fn a_rule_decides_the_positions_that_respect_it_or_lack_one_reply() {
    let scratch = certified();
    let from =
        |top: &str| format!("game 111/111 --using rules --from {top}{}", "/00000000".repeat(6));
    assert_eq!(scratch.answer(&(from("11110000/00110000") + " --timeout 0"))["winner"], 2);
    let answer = scratch.answer(&(from("11110000/00110100") + " --timeout 0 --cert c"));
    assert_eq!((&answer["winner"], &answer["move"]), (&json!(1), &json!([2, 5])));
    scratch.run(&(from("11110000/00100100") + " --timeout 0")).exits(3);
    scratch.rejects("c", "does not respect", |c, _| {
        c["claim"]["move"] = json!([2, 7]);
        decisive(c)["opening"] = json!([2, 7]);
    });
    scratch.rejects("c", "(2, 1) is not legal", |c, _| {
        decisive(c)["opening"] = json!([2, 1]);
    });
    scratch.rejects("c", "contains the pattern", |c, _| {
        move_game(c, "from", format!("11110000/11110100{}", "/00000000".repeat(6)));
    });
}

#[test]
fn the_verdict_is_decided_only_if_the_rules_cover_every_board() {
    let scratch = Scratch::new();
    // No move is ever legal.
    let answer = scratch.answer("game 1 --method pairing --cert c");
    assert_eq!((&answer["verdict"], &answer["rules"][0]["winner"]), (&json!("decided"), &json!(2)));
    scratch.run("verify c").exits(0);
    scratch.run("game 111/111 --method pairing --cert open").exits(3);
    scratch.rejects("open", "`verdict`", |c, _| c["claim"]["verdict"] = json!("decided"));
}

#[test]
fn a_missing_or_further_small_board_is_rejected() {
    let scratch = certified();
    for (index, size) in ["1x2", "1x4", "1x6", "2x2", "2x4", "2x6"].into_iter().enumerate() {
        for folder in ["rules", "board"] {
            scratch.rejects(folder, &format!("needs a refutation on {size}"), |c, _| {
                assert_eq!(boards(c).remove(index)["size"], size);
            });
        }
    }
    scratch.rejects("rules", "does not need", |c, _| {
        let last = boards(c)[5].clone();
        boards(c).push(last);
    });
    scratch.rejects("rules", "2x6", |c, _| {
        boards(c)[5]["refutation"] = boards(c)[0]["refutation"].clone()
    });
}

#[test]
fn a_rule_moved_to_odd_boards_is_rejected() {
    let scratch = certified();
    scratch
        .rejects("rules", "`rules`", |c, _| c["claim"]["rules"][0]["sides"][1]["least"] = json!(1));
    scratch.rejects("rules", "`rules`", |c, _| c["claim"]["rules"][0]["winner"] = json!(1));
    scratch.rejects("board", "no pairing is proved for the board 21x21", |c, _| {
        move_game(c, "size", "21x21");
    });
    let widen = |c: &mut Value| {
        let uniform = &mut pairing(c)["uniform"];
        (uniform["axes"][1]["last"], uniform["partners"]) = (json!(1), json!([2, 1, 3]));
    };
    scratch.rejects("rules", "needs a refutation on 1x3", |c, _| widen(c));
    scratch.rejects("rules", "step `pairing-1x3`", |c, _| {
        widen(c);
        boards(c)[0]["size"] = json!("1x3");
    });
}

#[test]
fn a_rule_moved_to_another_pattern_or_more_players_is_rejected() {
    let scratch = certified();
    for folder in ["rules", "board"] {
        scratch.rejects(folder, "step `pairing-2x4`", |c, _| {
            c["claim"]["patterns"] = json!(["111/110"])
        });
        scratch.rejects(folder, "needs a refutation on 3x2", |c, _| {
            c["claim"]["patterns"] = json!(["111/111", "111/000/111"]);
        });
    }
    scratch.rejects("rules", "`rules`", |c, _| c["claim"]["players"] = json!(3));
    scratch.rejects("board", "not for a game of 3", |c, _| move_game(c, "players", 3));
}

#[test]
fn a_pairing_that_works_on_2x2_and_4x4_but_no_further_is_rejected() {
    // The second pattern does not fit on those boards, so the refutations hold there.
    let (scratch, family) = (certified(), json!(["111/111", "100001"]));
    for size in [2, 4] {
        let line = format!("game 111/111 100001 --size {size} --method pairing");
        assert_eq!(scratch.answer(&line)["winner"], 2);
    }
    scratch.rejects("rules", "step `pairing-1x6`", |c, _| c["claim"]["patterns"] = family.clone());
    scratch.rejects("rules", "needs a refutation on 1x6", |c, _| {
        c["claim"]["patterns"] = family.clone();
        boards(c).retain(|board| !board["size"].as_str().unwrap().ends_with('6'));
    });
}

#[test]
fn an_ill_formed_pairing_is_rejected() {
    let scratch = certified();
    for (key, value, reason) in [
        ("partners", json!([2, 2]), "no involution"),
        ("partners", json!([2, 1, 3]), "each of the 2 cells"),
        ("partners", json!([1, 2]), "step `pairing-1x2`"),
        ("axes", json!([{"block": 1, "least": 1}, {"first": 1, "block": 1}]), "same blocks"),
        ("axes", json!([{"block": 1}, {"block": 2, "least": 1}]), "at least 1"),
        ("axes", json!([{"first": 1}, {"first": 1}, {"block": 2, "least": 1}]), "dimension"),
        ("exchanged", json!([1, 2]), "two equal ones"),
        ("exchanged", json!([0, 1]), "two equal ones"),
        ("exchanged", json!([2, 3]), "two equal ones"),
        ("opening", json!([1, 1]), "in no block"),
        ("opening", json!([1, 3]), "not on the template"),
    ] {
        scratch.rejects("rules", reason, |c, _| pairing(c)["uniform"][key] = value);
    }
}

#[test]
fn an_opening_must_be_the_rules_own_and_legal_on_every_board() {
    let scratch = Scratch::new();
    scratch.answer("game 10/01 --size 9 --method pairing --cert c");
    let opening = |c: &mut Value, at: Value| decisive(c)["opening"] = at;
    scratch.rejects("c", "does not respect", |c, _| opening(c, json!([9, 9])));
    scratch.rejects("c", "does not respect", |c, _| opening(c, Value::Null));
    scratch.rejects("c", "no pairing is proved", |c, _| move_game(c, "size", "9x10"));
    scratch.rejects("c", "1x1: a matrix contains", |c, _| {
        c["claim"]["patterns"] = json!(["10/01", "1"])
    });
    // Rows and columns add their lines, so the small boards go up to four blocks.
    scratch.rejects("c", "needs a refutation on 5x5", |c, _| drop(boards(c).pop()));
    scratch.rejects("c", "no pairing is proved", |c, _| {
        drop(c["steps"].as_array_mut().unwrap().remove(0))
    });
}

#[test]
fn outside_checkers_accept_the_refutations() {
    if crate::common::have("rate") {
        assert_eq!(certified().rate_accepts("rules"), 6);
    }
}

#[test]
fn the_library_gives_the_rules() {
    let game = |pattern, method| {
        let request = Request { method, ..Request::new(Ask::Game, [pattern]) };
        Search::new().answer(&request).unwrap().single().unwrap()
    };
    let answer = game("11/11/11", Method::Pairing);
    let [rule] = &answer.rules()[..] else { panic!("{answer}") };
    assert_eq!(rule.to_string(), "Player 2 wins on every board of even height");
    let covers = |board: &str| rule.covers(&board.parse().unwrap());
    assert!(rule.winner() == 2 && covers("1000000x3") && !covers("3x4") && !covers("2x2x2"));
    let counted = game("11", Method::Auto).rules();
    let words: Vec<String> = counted.iter().map(ToString::to_string).collect();
    let wins = [
        "Player 1 wins on every board of odd height",
        "Player 2 wins on every board of even height",
    ];
    assert_eq!(words, wins);
}

#[test]
fn a_census_records_the_rules() {
    let scratch = Scratch::new();
    let lines =
        scratch.run("census --shape 2x3 --exact --only game --size 2 --timeout 10m --out c --json");
    let lines = lines.exits(0).lines();
    let csv = std::fs::read_to_string(scratch.path("c/census.csv")).unwrap();
    assert!(csv.lines().next().unwrap().ends_with(",rules,winner_even_squares"));
    let of = |pattern: &str| {
        let index = lines.iter().position(|line| line["patterns"][0] == pattern).unwrap();
        (&lines[index]["game_rules"], csv.lines().nth(index + 1).unwrap())
    };
    let (rules, row) = of("111/111");
    assert_eq!(rules["rules"][0]["sides"][1], json!({"least": 2, "step": 2}));
    assert!(row.ends_with(",Player 2 wins on every board of even width,2"), "{row}");
    scratch.run(&format!("verify c/{}", rules["certificate"].as_str().unwrap())).exits(0);
    let (rules, row) = of("111/010");
    assert!(rules["verdict"] == "decided" && row.ends_with(",2"), "{row}");
    let (rules, row) = of("111/110");
    assert!(rules["rules"] == json!([]) && row.ends_with(",,"), "{row}");
}
