//! The `avoidsat` command.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    // CaDiCaL takes options from its environment, and some of them write files or end the process.
    for (name, _) in
        env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CADICAL"))
    {
        // SAFETY: no other thread has been started.
        #[allow(unsafe_code)]
        unsafe {
            env::remove_var(name);
        }
    }
    avoidsat::run_command_line(env::args_os(), None)
}
