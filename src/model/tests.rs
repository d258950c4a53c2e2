use tempfile::TempDir;

use super::*;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    let base = [("model.toml", "game = \"toy\"\n"), ("Model.lean", "def model := 1\n")];
    let all = base.iter().chain(files).map(|(path, text)| (path.to_string(), text.as_bytes()));
    builtin::unpack(all, dir.path()).unwrap();
    dir
}

fn load(files: &[(&str, &str)]) -> Model {
    Model::from_folder(folder(files).path(), "toy").unwrap()
}

#[test]
fn files_follow_their_imports_layer_by_layer() {
    let model = load(&[
        ("A.lean", "import Obj.«Z z»\nimport GenLean"),
        ("B.lean", "import Rule.Move"),
        ("C.lean", "import Proof.P"),
        ("Obj/Z z.lean", "import GenLean.Fast"),
        ("Proof/P.lean", "import Model"),
        ("Rule/Move.lean", "import A"),
    ]);
    let order: Vec<_> =
        model.sources.iter().map(|source| (source.path.as_str(), source.layer)).collect();
    let expected = [
        ("Obj/Z z.lean", Layer::Core),
        ("A.lean", Layer::Core),
        ("Rule/Move.lean", Layer::Rules),
        ("B.lean", Layer::Rules),
        ("Model.lean", Layer::Rules),
        ("Proof/P.lean", Layer::Proofs),
        ("C.lean", Layer::Proofs),
    ];
    assert_eq!(order, expected);
    assert_eq!(model.library_imports(), ["GenLean", "GenLean.Fast"]);
}

#[test]
fn joining_closes_scopes_and_maps_lines_back() {
    let text = "import GenLean\n\nnamespace A.B\nsection\nmutual\ndef x := 1\nend\nend\nend B\nsection S\ndef y := 2";
    let model = load(&[("A.lean", text), ("Empty.lean", "")]);
    let joined = join(&model.sources);
    assert!(joined.text.starts_with("section -- A.lean\n\nnamespace A.B\n"));
    assert!(joined.text.contains("def y := 2\n\nend S\nend A\nend\n"));
    let line_of = |wanted| 1 + joined.text.lines().position(|line| line == wanted).unwrap();
    assert_eq!(joined.locate(line_of("def x := 1")), Some(("A.lean", 6)));
    assert_eq!(joined.locate(line_of("end A")), Some(("A.lean", 11)));
    assert_eq!(joined.locate(line_of("def model := 1")), Some(("Model.lean", 1)));
    assert_eq!(joined.locate(1), None);
    let apart: String = model.sources.iter().map(|source| join([source]).text).collect();
    assert_eq!(apart, joined.text);
}

#[test]
fn declarations_have_full_names_docstrings_and_code() {
    let text = "namespace Toy\n/-- Moves. -/\n@[simp] private def move : Rule B W where -- why\n  /- gone -/\n  \
        name := \"a move\"\n  guard := g\ninstance : Inhabited W := ⟨0⟩\ntheorem _root_.t : True := trivial\n\
        open Nat\ndef model : Model := { rules := [{ name := \"inline\", guard := g }] }";
    let model = load(&[("Model.lean", text)]);
    let [rule, theorem, last] = &model.declarations()[..] else { panic!() };
    assert_eq!((rule.name.as_str(), rule.line, rule.private), ("Toy.move", 3, true));
    assert_eq!(rule.doc.as_deref(), Some("Moves."));
    assert_eq!(
        rule.code,
        "@[simp] private def move : Rule B W where\n  name := \"a move\"\n  guard := g"
    );
    assert_eq!((rule.rule_name.as_deref(), &last.rule_name), (Some("a move"), &None));
    assert_eq!(
        (theorem.name.as_str(), theorem.code.as_str()),
        ("t", "theorem _root_.t : True := trivial")
    );
    assert_eq!(model.model_name(), "Toy.model");
}

#[test]
fn litter_line_endings_and_old_archives_change_nothing() {
    let messy = load(&[
        ("Model.lean", "\u{feff}def model := 1\r\n"),
        ("model.toml", "\u{feff}game = \"toy\"\r"),
        (".lake/build/A.lean", "sorry"),
        ("Model.lean~", "sorry"),
        ("Model.lean:Zone.Identifier", "[ZoneTransfer]"),
        ("._Model.lean", "\0"),
        ("Rule/__pycache__/a.pyc", ""),
        ("lakefile.lean", "import Lake"),
        ("runs/win.jsonl", ""),
        ("out/toy-20250101/SHA256SUMS", ""),
        ("out/toy-20250101/formal/Game.lean", "def model := 2"),
        ("out/toy.zip", ""),
    ]);
    assert_eq!(messy.files, load(&[]).files);
}

#[test]
fn a_file_is_spelled_as_it_is_imported() {
    let importing = ("Model.lean", "import «\u{e9}»\ndef model := 1");
    let [whole, split] =
        ["\u{e9}.lean", "e\u{301}.lean"].map(|path| load(&[importing, (path, "")]));
    assert_eq!(split.files, whole.files);
    assert_eq!(join(&split.sources).text, join(&whole.sources).text);
}

#[test]
fn the_library_and_the_built_in_models_load() {
    let sources = library::sources(&["GenLean".to_owned()]).unwrap();
    assert_eq!(sources.last().unwrap().path, "GenLean.lean");
    assert!(!join(&sources).text.contains("\nimport "));
    for (name, manifest) in builtin::list() {
        assert_eq!(Model::open(&name).unwrap().manifest, manifest);
    }
}

#[test]
fn a_rule_is_not_listed_by_an_action_of_the_same_name() {
    let open = |model: &str| {
        let rule = ("Rule/Undo.lean", "def undo : Rule B W := ⟨\"undo\", g, e⟩");
        Model::open(folder(&[rule, ("Model.lean", model)]).path().to_str().unwrap())
    };
    assert!(open("def all := [undo]\ndef model := all").is_ok());
    let error = open("def all := [undo]\ndef model := step .undo").unwrap_err();
    assert!(error.message().contains("leaves out the rule `undo`"), "{error:?}");
}

#[test]
fn only_definitions_that_the_model_uses_are_blamed_for_the_kernel() {
    let with = |body: &str| {
        let text =
            format!("partial def idle := 1\ndef World.f (n : Nat) := {body}\ndef model := w.f");
        load(&[("Model.lean", &text)])
    };
    for stuck in
        ["xs.mergeSort", "do for i in 0...n do g i", "do for i in a...b do g i", "do while g do h"]
    {
        assert!(why_stuck(&with(stuck)).unwrap().contains("`World.f` uses"), "{stuck}");
    }
    assert_eq!(why_stuck(&with("#[1]")), None);
    assert!(why_slow(&with("#[1]")).unwrap().contains("`World.f` uses an array"));
    assert_eq!(why_slow(&with("n + 1")), None);
}

#[test]
fn scopes_cannot_nest_without_end() {
    let deep = folder(&[("Deep.lean", &"namespace a\n".repeat(600))]);
    let stop = Model::from_folder(deep.path(), "toy").unwrap_err();
    assert!(stop.message().contains("Deep.lean:501:1"), "{stop:?}");
}

/// The library's copy serves editors, and may have other comments.
#[test]
fn the_librarys_reference_is_the_code_that_the_format_froze() {
    let code = |text: &str| {
        let tokens = lexer::tokens(text).unwrap().into_iter().filter(lexer::Token::is_code);
        Vec::from_iter(tokens.map(|token| token.text.to_owned()))
    };
    let modules = ["Packing", "Parsed"].map(|name| format!("GenLean.Reference.{name}"));
    let ours = join(&library::sources(&modules).unwrap()).text;
    assert_eq!(code(&ours), code(format::v1::reference::claims(format::Kind::Parsed)));
}
