//! `gen-lean guide`, which is all the manual that a wheel has.

use regex::Regex;

use crate::support::{Desk, files, repository};

#[test]
fn every_page_is_a_topic_and_links_say_what_to_run() {
    let desk = Desk::empty();
    let page = desk.run("guide").exits(0).says("## The loop").says("structure Rule").stdout;
    let link = Regex::new(r"\]\([\w./#-]+\)").unwrap();
    for path in files(&repository("docs")).iter().filter(|path| path.ends_with(".md")) {
        let title = std::fs::read_to_string(repository(&format!("docs/{path}"))).unwrap();
        let topic = path.trim_end_matches(".md");
        let ran = desk.run(&format!("guide {topic}")).exits(0).says(title.lines().next().unwrap());
        assert!(!link.is_match(&ran.stdout), "{topic}");
        assert!(topic == "guide" || page.contains(&format!("\n- {topic}: ")), "{topic}");
    }
    desk.run("guide tutorial").says("The kit (`gen-lean guide kit`)");
    desk.run("guide modles").exits(2).says("did you mean `models`?");
    desk.run("guide diff").exits(2).says("did you mean `looking`?");
    desk.run("guide ../README").exits(2).says("Its topics are: archives, ");
}

#[test]
fn the_one_page_names_every_module_of_the_kit() {
    let page = Desk::empty().run("guide").stdout;
    let umbrella = std::fs::read_to_string(repository("lean/GenLean/Kit.lean")).unwrap();
    let modules = Vec::from_iter(
        umbrella.lines().filter_map(|line| line.strip_prefix("import GenLean.Kit.")),
    );
    assert!(modules.len() > 10);
    assert!(page.len() < 30_000, "an agent's terminal would cut off its {} bytes", page.len());
    for module in modules.into_iter().filter(|&module| module != "Operators") {
        assert!(
            page.contains(&format!("`{module}`")) || page.contains(&format!("Kit.{module}`")),
            "{module}"
        );
    }
}

#[test]
fn its_model_fits_the_recording() {
    let desk = Desk::empty();
    let page = desk.run("guide").stdout;
    desk.write(
        "maze/Model.lean",
        page.split("```lean").nth(1).unwrap().split("```").next().unwrap(),
    );
    desk.write("maze/model.toml", "game = \"tu93\"");
    desk.write(
        "maze/runs/win.gz",
        std::fs::read(repository("fixtures/tu93/runs/win.jsonl.gz")).unwrap(),
    );
    desk.run("check maze --quick")
        .exits(0)
        .says("1 of 9 won")
        .says("0 unexplained")
        .says("no way to lose is tested");
    assert_eq!(Desk::corridor().json("check corridor --quick", 0)["losses"], 1);
}

#[test]
fn the_examples_of_shapes_compile_and_their_guards_hold() {
    let desk = Desk::corridor();
    let page = desk.run("guide kit-shapes").stdout;
    let examples = String::from_iter(page.split("```").filter_map(|it| it.strip_prefix("lean\n")));
    let head = "import GenLean.Kit\nimport GenLean.Kit.Rows\nopen GenLean Kit\nnamespace Manual";
    desk.write("corridor/Obj/Manual.lean", format!("{head}\n{examples}\nend Manual\n"));
    desk.run("check corridor --quick").exits(0);
    desk.edit("corridor/Obj/Manual.lean", "Mask.rect 3 1 2 1", "Mask.rect 3 1 1 1");
    desk.run("check corridor --quick").exits(2).says("Obj/Manual.lean:");
}
