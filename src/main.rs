//! The `avoidsat` command.

fn main() -> std::process::ExitCode {
    avoidsat::run_command_line(std::env::args_os(), None)
}
