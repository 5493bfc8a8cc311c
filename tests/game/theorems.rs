//! The certificates under `proofs/game` verify, and say what the known theorems say.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{Scratch, census, repository};

/// The output of `verify` for each certificate in the folder.
fn verified(name: &str) -> Vec<Value> {
    let folder = repository("proofs/game").join(name);
    Scratch::new().run_args(&["verify", "--json", folder.to_str().unwrap()]).exits(0).lines()
}

fn rule(name: &str, pattern: &str, players: i64) -> Value {
    let claim = verified(name).remove(0)["claim"].take();
    assert_eq!((&claim["patterns"], &claim["players"]), (&json!([pattern]), &json!(players)));
    assert_eq!((&claim["size"], &claim["verdict"]), (&json!("all"), &json!("decided")));
    claim
}

/// The loser on a board, by a claim about every board.
fn loser(claim: &Value, sides: &[i64]) -> i64 {
    let number = |value: &Value| value.as_i64().unwrap();
    let term = |term: &Value| {
        let factors = sides.iter().zip(term["margins"].as_array().unwrap());
        number(&term["coefficient"]) * factors.map(|(n, m)| (n - number(m)).max(0)).product::<i64>()
    };
    claim["length"].as_array().unwrap().iter().map(term).sum::<i64>() % number(&claim["players"])
        + 1
}

#[test]
fn player_1_wins_a_row_of_k_ones_exactly_when_k_is_even_and_n_is_odd() {
    for k in 2..=5 {
        let claim = rule(&format!("row-{k}"), &"1".repeat(k as usize), 2);
        for n in k..20 {
            assert_eq!(loser(&claim, &[n, n]) == 2, k % 2 == 0 && n % 2 == 1);
        }
    }
}

#[test]
fn player_1_wins_the_identity_on_every_square() {
    let claim = rule("identity", "10/01", 2);
    assert!((1..20).all(|n| loser(&claim, &[n, n]) == 2));
    let pairing = verified("identity-corner-and-mirror").remove(0);
    let any = json!({"least": 1, "step": 1});
    assert_eq!(
        pairing["claim"]["rules"][0],
        json!({"sides": [any, any], "equal": [1, 2], "winner": 1})
    );
    let words = "On every square board, Player 1 wins: take the top left corner, then mirror each move in the diagonal.";
    assert_eq!(pairing["account"][1], words);
}

#[test]
fn player_2_wins_an_odd_number_of_equal_lines_wherever_those_lines_pair_off() {
    let (any, even) = (json!({"least": 1, "step": 1}), json!({"least": 2, "step": 2}));
    for (pattern, sides) in
        [("111/111", [&any, &even]), ("11/11/11", [&even, &any]), ("111/000/111", [&any, &even])]
    {
        let claim =
            verified(&format!("equal-lines-{}", pattern.replace('/', "-"))).remove(0)["claim"]
                .take();
        assert_eq!(claim["patterns"], json!([pattern]));
        assert!(
            claim["rules"].as_array().unwrap().contains(&json!({"sides": sides, "winner": 2})),
            "{claim}"
        );
    }
}

#[test]
fn the_table_of_even_squares_agrees_with_brute_force_and_is_found_again() {
    let text = std::fs::read_to_string(repository("proofs/game/even-squares.csv")).unwrap();
    let rows = text.lines().skip(1).map(|row| row.splitn(5, ',').collect_vec()).collect_vec();
    let (small, large): (Vec<_>, Vec<_>) = rows.iter().partition(|row| !row[1].ends_with('4'));
    let by = |evidence: &str| small.iter().filter(|row| row[2] == evidence).count();
    assert_eq!((by("count"), by("pairing"), large.len()), (22, 14, 57));
    let (scratch, reference) = (Scratch::new(), census());
    for row in &small {
        let known = reference.iter().find(|known| known.pattern == row[0] && known.size == "4x4");
        assert_eq!(known.unwrap().winner.to_string(), row[3], "{}", row[0]);
    }
    for row in rows.iter().filter(|row| row[2] == "pairing").step_by(4) {
        let answer = scratch.answer(&format!("game {} --size 1000000 --method pairing", row[0]));
        assert_eq!(answer["winner"].to_string(), row[3], "{}", row[0]);
    }
}

#[test]
fn the_table_of_strips_agrees_with_brute_force_and_is_found_again() {
    let text = std::fs::read_to_string(repository("proofs/game/strips.csv")).unwrap();
    let rows = text.lines().skip(1).map(|row| row.split(',').collect_vec()).collect_vec();
    let winners = |field: &str| field.split(' ').flat_map(str::parse::<u64>).collect_vec();
    let (reference, mut compared) = (census(), 0);
    for row in &rows {
        let all = winners(row[2]).into_iter().chain(winners(row[3]).into_iter().cycle());
        for (length, winner) in (1..=6).zip(all) {
            let size = row[1].replace('n', &length.to_string());
            for known in reference.iter().filter(|k| k.pattern == row[0] && k.size == size) {
                assert_eq!(known.winner, winner, "{} on {size}", row[0]);
                compared += 1;
            }
        }
    }
    assert!(rows.len() == 47 * 8 && compared > 47 * 8, "{compared}");
    for row in rows.iter().filter(|row| !row[3].is_empty()).step_by(29) {
        let answer = Scratch::new().answer(&format!("game {} --size {} --work 3", row[0], row[1]));
        for (key, field) in [("winners", row[2]), ("cycle", row[3])] {
            assert_eq!(answer[key], Value::from(winners(field)), "{row:?}");
        }
    }
}

#[test]
fn whoever_has_the_turn_after_the_identitys_last_one_loses() {
    let has_turn = |turn: i64, players: i64| (turn - 1) % players + 1;
    for players in 3..=4 {
        let flat = rule(&format!("identity-{players}-players"), "10/01", players);
        let cube = rule(&format!("identity-2x2x2-{players}-players"), "10/00//00/01", players);
        for (a, b, c) in itertools::iproduct!(1..7, 1..7, 1..7) {
            assert_eq!(loser(&flat, &[a, b]), has_turn(a + b, players));
            let ones = a * b * c - (a - 1) * (b - 1) * (c - 1);
            assert_eq!(loser(&cube, &[a, b, c]), has_turn(ones + 1, players));
        }
    }
}

#[test]
fn the_square_is_solved_up_to_8() {
    let answers = verified("square");
    let winners = answers.iter().map(|answer| &answer["claim"]["winner"]).collect_vec();
    assert_eq!(winners, [1, 1, 1, 1, 1, 1, 2]);
}
