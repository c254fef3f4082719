fn main() -> std::process::ExitCode {
    duelsmith::main()
}
