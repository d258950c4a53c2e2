fn main() -> std::process::ExitCode {
    gen_lean::run(std::env::args_os())
}
