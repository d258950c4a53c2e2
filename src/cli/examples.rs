//! The examples that end each command's `--help`.

pub const BUILD: &str = "\
Examples:
  gen-lean ar25                      Prove a built-in model, and write its archive in archive/
  gen-lean mine --out proofs         Prove the folder mine/, and say what changed since the last time
  gen-lean mine --runs recordings    Add a folder of recordings to the proof
  gen-lean --all --out site --zip    Prove every built-in model, into one static site";

pub const CHECK: &str = "\
Examples:
  gen-lean check mine --quick --watch    See what broke each time you save
  gen-lean check mine                    Prove the model in Lean's kernel
  gen-lean check ar25 --runs play.jsonl  Test a built-in model on your own play";

pub const INSPECT: &str = "\
Examples:
  gen-lean inspect play.jsonl.gz      One recording
  gen-lean inspect recordings --json  Every recording in a folder";

pub const SHOW: &str = "\
Examples:
  gen-lean show play.jsonl --level 2 --png level.png           A contact sheet of a level
  gen-lean show play.jsonl --lines 15,20-24 --rect 24,36,16,12  Digits, cropped
  gen-lean show play.jsonl --lines 23 --animation --png 23.png  Each grid of one step
  gen-lean show play.jsonl --lines 1 --rect 29,40,5,5 --lean-term
                                                                A sprite to paste
  gen-lean show play.jsonl --level 7 --lean-term                A level's still background";

pub const DIFF: &str = "\
Examples:
  gen-lean diff play.jsonl --level 1  A row for each step, and then what each action does
  gen-lean diff play.jsonl --summary  That alone, for all levels, with the bars and counters";

pub const GUIDE: &str = "\
Examples:
  gen-lean guide         The loop, the contract and the library, and a list of the topics
  gen-lean guide python  One page of the manual";

pub const NEW: &str = "\
Examples:
  gen-lean new mine --from play.jsonl  A small model of the recorded game, to grow from
  gen-lean new mine --from ar25        A copy of a built-in model, with its runs";

pub const COMPLETIONS: &str = "\
Examples:
  source <(gen-lean completions bash)
  gen-lean completions fish > ~/.config/fish/completions/gen-lean.fish";

pub const VERIFY: &str = "\
Examples:
  gen-lean verify ar25.zip --sha256 HEX    Check a download against the seal that you were given
  gen-lean verify ar25.zip --runs mine/    Also check its model on your own recordings
  gen-lean verify ar25.zip --hash-only     Only compare the hashes, without Lean
  gen-lean verify ar25.zip --games environment_files --probe 1000
                                           Also repeat its runs in the real game, and test fresh play";

pub const SOLVE: &str = "\
Examples:
  gen-lean solve mine --no-proof --level 2          A good plan now
  gen-lean solve mine --no-proof --after run.jsonl  From where play stands
  gen-lean solve tu93                               Every level, each with its proof
  gen-lean solve lp85 --out lp85.best.recording.jsonl
                                                    Also write the actions for playback";

pub const PLAY: &str = "\
Examples:
  gen-lean play tu93 right down down           Each outcome, and the rules that fired
  gen-lean play ft09 plan.json --png plan.png  A list from a file, with a picture of its screens
  gen-lean play mine up --after run.jsonl      Go on from where a recording ends
  gen-lean play mine log.json --games environment_files --out run.jsonl.gz
                                               Compare with the real game, and record that";

pub const PROBE: &str = "\
Examples:
  gen-lean probe mine --games environment_files               Hunt for about a minute
  gen-lean probe mine --games environment_files --save found  Keep what is found as recordings";

pub const SERVE: &str = r#"Examples:
  gen-lean serve tu93    Then, with one request on each line:
    {"op": "start", "level": 1}
    {"op": "step", "state": 1, "action": "ACTION4", "want": ["screen", "fired", "world"]}"#;
