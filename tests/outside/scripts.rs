//! A job's scripts, and outside solvers as workers.

use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::json;

use crate::common::{BINARY, Run, Scratch, have};
use crate::jobs::{REFUTABLE, split};

fn split_with(command: &str, cubes: usize) -> Scratch {
    let (scratch, line) = (Scratch::new(), format!("split {REFUTABLE} --cubes {cubes} --job j"));
    let arguments: Vec<&str> = line.split(' ').chain(["--command", command]).collect();
    scratch.run_args(&arguments).exits(0);
    scratch
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// The first solver to start writes down its own process id and its worker's, and hangs.
const HANGS_ONCE: &str = "echo >> runs; if mkdir once 2>&-; then ps -o ppid= -p $PPID > worker.tmp; \
    echo $$ > solver; mv worker.tmp worker; exec sleep 100; fi; cadical -q {cnf} {proof}";

#[test]
fn under_parallel_a_killed_worker_is_all_that_a_rerun_repeats() {
    if !have("parallel") || !have("cadical") || !have("ps") {
        return;
    }
    let scratch = split_with(HANGS_ONCE, 4);
    let parallel = || {
        let mut script = scratch.command("./j/parallel.sh");
        script
            .arg("-j2")
            .env("HOME", scratch.path(""))
            .env("TMPDIR", scratch.path(""))
            .output()
            .unwrap()
    };
    thread::scope(|scope| {
        let first = scope.spawn(parallel);
        wait_until(|| scratch.path("j/worker").exists());
        scratch.sh("kill -s KILL $(cat j/worker)").exits(0);
        assert!(!first.join().unwrap().status.success());
    });
    // The solver has gone with its worker.
    wait_until(|| scratch.sh("ps -o stat= -p $(cat j/solver) | grep -qv Z").code != 0);
    assert_eq!(scratch.missing().as_array().unwrap().len(), 1);
    Run::from(parallel()).exits(0);
    Run::from(parallel()).exits(0);
    assert_eq!(scratch.read("j/runs").len(), 5);
    assert_eq!(scratch.answer("collect j --cert c")["verdict"], "unsatisfiable");
    scratch.run("verify c").exits(0);
}

#[test]
fn odd_paths_stay_text() {
    if !have("parallel") {
        return;
    }
    let (scratch, odd) = (Scratch::new(), "it's a \"$(touch oops)\" `touch oops`; {} *");
    let (folder, program) = (scratch.path(odd), scratch.path(odd).join("avoidsat"));
    fs::create_dir(&folder).unwrap();
    assert!(scratch.command("cp").arg(BINARY).arg(&program).status().unwrap().success());
    let mut split = scratch.command(program.to_str().unwrap());
    split.arg("split").args(REFUTABLE.split(' ')).args(["--cubes", "2", "--job", "j"]);
    Run::from(split.output().unwrap()).exits(0);
    let job = folder.join(odd);
    fs::rename(scratch.path("j"), &job).unwrap();
    let mut script = scratch.command(job.join("parallel.sh").to_str().unwrap());
    Run::from(script.env("HOME", scratch.path("")).output().unwrap()).exits(0);
    scratch.run_args(&["collect", job.to_str().unwrap()]).exits(0);
    assert_eq!(scratch.sh("find . -name oops").stdout, "");
}

#[test]
fn workers_learn_how_many_they_are_and_pass_on_their_variables() {
    if !have("parallel") || !have("cadical") {
        return;
    }
    let scratch = split_with("echo $AVOIDSAT_WORKERS >> workers; $CADICAL -q {cnf} {proof}", 4);
    scratch.sh("HOME=$PWD CADICAL=cadical j/parallel.sh -j 3").exits(0);
    assert_eq!(scratch.sh("cat j/workers").stdout, "3\n".repeat(4));
    assert_eq!(scratch.answer("collect j")["verdict"], "unsatisfiable");
}

#[test]
fn another_parallel_is_refused() {
    let scratch = split(REFUTABLE, 2);
    // That of moreutils takes nothing from standard input, and then succeeds.
    scratch.put("parallel", "#!/bin/sh\n");
    scratch.sh("chmod +x parallel; PATH=$PWD:$PATH j/parallel.sh").refused("needs GNU parallel");
}

#[test]
fn the_printed_commands_work_for_a_folder_that_looks_like_an_option() {
    let scratch = Scratch::new();
    let printed = scratch.run(&format!("split {REFUTABLE} --cubes 1 --job=-j")).exits(0).stdout;
    assert!(printed.contains(" ./-j/parallel.sh\n"), "{printed}");
    scratch.sh("./-j/work.sh 0").exits(0);
    scratch.run(printed.rsplit_once("avoidsat ").unwrap().1).exits(0);
}

/// `scripts/slurm-trial.sh` does this on a real Slurm.
#[test]
fn the_slurm_tasks_share_out_the_missing_cubes() {
    let scratch = split(REFUTABLE, 2);
    assert!(scratch.read("j/slurm.sh").contains("#SBATCH --array=0-1\n"));
    scratch.answer("split --job j --again 1 --cubes 3");
    scratch.put("scontrol", "#!/bin/sh\necho \"   Command=$HOME/j/slurm.sh\"\n");
    let task = |id: usize| {
        let slurm =
            format!("HOME=$PWD PATH=$PWD:$PATH SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID={id}");
        scratch.sh(&format!("chmod +x scontrol; cp j/slurm.sh copy; {slurm} sh copy")).exits(0);
    };
    task(0);
    assert_eq!(scratch.missing(), json!([3]));
    task(1);
    assert_eq!(scratch.answer("collect j")["verdict"], "unsatisfiable");
}

#[test]
fn an_outside_solver_is_not_believed() {
    let scratch = split(REFUTABLE, 1);
    for (command, code, message) in [
        ("echo s UNSATISFIABLE # {cnf}", 2, "wrote no proof"),
        ("echo 0 > {proof}; exit 20", 1, "the empty clause does not follow"),
        ("echo s SATISFIABLE; echo v $(seq 25) 0 # {cnf}", 1, "false"),
        ("echo c UNKNOWN # {cnf}", 3, "no answer"),
        ("exit 127 # {cnf}", 2, "failed"),
        ("sleep 100 # {cnf}", 3, "time ran out"),
    ] {
        let limit = if command.starts_with("sleep") { "0.5" } else { "60" };
        let run = scratch
            .run_args(&["work", "j", "0", "--timeout", limit, "--command", command])
            .exits(code);
        assert!(
            format!("{}{}", run.stdout, run.stderr).contains(message),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
    assert_eq!(scratch.missing(), json!([0]));
}

#[test]
fn an_outside_solver_may_find_a_model() {
    if !have("cadical") {
        return;
    }
    let in_minisats_way =
        "echo statistics; (echo SAT; cadical -q {cnf} | sed -n 's/^v//p') > {proof}; exit 10";
    for command in ["cadical", in_minisats_way] {
        let scratch = split("heavier 11/11 --size 5 --weight 11", 1);
        scratch.run_args(&["work", "j", "0", "--command", command]).exits(0);
        assert_eq!(scratch.answer("collect j")["verdict"], "satisfiable");
    }
}
