//! Shell completions and man pages.

use std::fs;

use crate::harness::{command, commands, dlx, flags_of, run};

#[test]
fn every_shell_gets_the_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = dlx(&format!("completions {shell}"));
        assert!(["sudoku", "allow-attacks"].iter().all(|word| script.success().contains(word)));
    }
    dlx("completions cmd").fails(2).says("bash");
    dlx("completions bash --count").fails(2).says("--count");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_offers_only_the_flags_that_a_command_takes() {
    let offered = |name: &str, start: &str| {
        let script = format!(
            "{}\nCOMP_WORDS=(dlx {name} {start}) COMP_CWORD=2\n_dlx dlx {start} {name}\necho ${{COMPREPLY[*]}}",
            dlx("completions bash").success()
        );
        run(&mut std::process::Command::new("bash"), script)
    };
    offered("poly", "--w").prints("--walls --wrap --weights");
    offered("place", "--w").prints("--walls --wrap --why");
}

#[test]
fn each_command_has_a_man_page_with_its_flags_and_examples() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("man/man1");
    run(command("man --into").arg(&folder), "").success();
    let page = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(page("dlx.1"), dlx("man").success());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), commands().len() + 1);
    for name in commands() {
        let page = page(&format!("dlx-{name}.1")).replace("\\-", "-");
        assert!(flags_of(&name).iter().all(|flag| page.contains(flag)), "{name}");
        assert!(page.split_once(".SH EXAMPLES\n.nf").unwrap().1.contains(&format!("dlx {name}")));
    }
    run(command("man --into").arg(folder.join("dlx.1")), "").fails(2).says("cannot write into");
}
