//! Ways of reaching a file, in a crate whose handout has `stock.txt` and `maps/town.csv`.

use rstest::rstest;

use super::hard_coded;
use crate::assignment::KnownPaths;
use crate::evidence::Finding;
use crate::rust::inspect::parsed::Parsed;

const LOAD: &str = "fn load(name: &str) -> String { fs::read_to_string(name).unwrap_or_default() }";

fn judged(body: &str) -> (Vec<Finding>, Vec<String>) {
    let list = |paths: &[&str]| paths.iter().map(ToString::to_string).collect();
    let known = KnownPaths {
        handout: list(&["stock.txt", "maps/town.csv", "src/lib.rs"]),
        in_marking: list(&["tests/secret.txt"]),
        literals: list(&["settings.toml", "saves"]),
    };
    let text = format!("fn run() {{ {} }}", body.replace("LOAD", LOAD));
    let files = [Parsed::new("src/shop.rs", &text, true).unwrap()];
    hard_coded(&known, &[], &files)
}

fn messages(body: &str) -> Vec<String> {
    let (findings, doubts) = judged(body);
    assert_eq!(doubts, [""; 0]);
    findings.into_iter().map(|finding| finding.message).collect()
}

#[rstest]
#[case::a_label(r#"LOAD load(name); Report::titled("summary.txt")"#, "summary.txt")]
fn a_text_that_is_not_seen_being_opened_is_for_a_person(#[case] body: &str, #[case] text: &str) {
    let (findings, doubts) = judged(body);
    assert_eq!(findings, []);
    assert!(
        doubts[0].starts_with(&format!("`{text}`, in shop.rs on line 1, may be")),
        "{doubts:?}"
    );
}

#[rstest]
#[case::outside(r#"fs::read_to_string("../Downloads/stock.txt").unwrap_or_default()"#)]
#[case::no_such_folder(r#"if let Ok(file) = File::open("data/stock.txt") {}"#)]
#[case::in_src(r#"fs::read("src/stock.txt")"#)]
#[case::as_if_included(r#"fs::read("../stock.txt")"#)]
#[case::tilde(r#"fs::read("~/stock.txt")"#)]
#[case::backslash(r#"fs::read("maps\\town.csv")"#)]
#[case::letter_case(r#"fs::read("Stock.TXT")"#)]
#[case::not_handed_out(r#"OpenOptions::new().read(true).open("mine")"#)]
#[case::constant(r#"const A: &str = B; const B: &str = "data/stock.txt"; File::open(A)"#)]
#[case::concat(r#"fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../stock.txt"))"#)]
#[case::format(r#"let top = "data"; fs::read(format!("{top}/{}", "stock.txt"))"#)]
#[case::join(r#"fs::read(Path::new("data").join("stock.txt"))"#)]
#[case::push(r#"let mut path = env::current_dir()?; path.push("doc"); path.push("stock.txt"); fs::read(&path)"#)]
#[case::home(r#"fs::read(Path::new(env!("HOME")).join("stock.txt"))"#)]
#[case::included(r#"include_str!("stock.txt")"#)]
#[case::through_a_helper(r#"LOAD load("data/stock.txt")"#)]
#[case::folder_in_a_helper(r#"fs::read(format!("../Desktop/{name}"))"#)]
#[case::in_a_message(r#"println!("{}", fs::read_to_string("data/stock.txt").unwrap())"#)]
#[case::in_a_static(r#"thread_local! { static ALL: Vec<u8> = fs::read("a/stock.txt").unwrap(); }"#)]
#[case::default(r#"fs::read(env::var("STOCK").unwrap_or("../stock.txt".into()))"#)]
#[case::only_wrong_fallbacks(r#"["a/stock.txt"].iter().map(File::open)"#)]
#[case::absolute_fallback(r#"fs::read("/home/me/stock.txt").or(fs::read("stock.txt"))"#)]
#[case::written_at_home(r#"fs::write("C:\\Users\\me\\log.txt", "")"#)]
fn a_path_that_others_lack_is_reported_once(#[case] body: &str) {
    assert_eq!(messages(body).len(), 1, "{:?}", messages(body));
}

#[rstest]
#[case::by_name(r#"fs::read("stock.txt"); fs::read("./maps/town.csv"); fs::read_dir("maps")"#)]
#[case::round_about(r#"fs::read("src/../stock.txt")"#)]
#[case::concat(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/stock.txt"))"#)]
#[case::join(r#"const NAME: &str = "town.csv"; fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("maps").join(NAME))"#)]
#[case::push(r#"let mut path = PathBuf::from("maps"); path.push("town.csv"); fs::read(path)"#)]
#[case::sum(r#"fs::read(String::from("maps") + "/" + "town.csv")"#)]
#[case::pieces(r#"fs::read(["maps", "town.csv"].join("/"))"#)]
#[case::collected(r#"let path: PathBuf = ["maps", "town.csv"].iter().collect(); fs::read(path)"#)]
#[case::included(r#"include_str!("../stock.txt")"#)]
#[case::through_a_helper(r#"LOAD load("stock.txt")"#)]
#[case::folder_in_a_helper(
    r#"fn map(name: &str) { fs::read(format!("maps/{name}")); } map("town.csv")"#
)]
#[case::callers_folder(r#"fs::read(folder.join("index.txt"))"#)]
#[case::created(r#"fs::write("out/log.txt", "a.txt"); fs::read("./out/log.txt")"#)]
#[case::appended(r#"File::options().create(true).open("/tmp/log.txt"); fs::read("/tmp/log.txt")"#)]
#[case::created_by_a_helper(
    r#"LOAD fn save(to: &str) { File::create(to); } save("log.txt"); load("log.txt")"#
)]
#[case::messages(r#"LOAD x.expect("data/stock.txt"); println!("a/b.txt"); Err("no.txt"); say("Cannot open a/b.txt")"#)]
#[case::compared(r#"LOAD name == "a.txt" || name.ends_with("b.txt")"#)]
#[case::an_address(r#"client.get("/api/stock/all.json")"#)]
#[case::never_opened(r#"names.push("data/other.txt")"#)]
#[case::default_for_an_argument(r#"fs::read(args.next().unwrap_or("input.txt".into()))"#)]
#[case::the_models(r#"fs::read("./settings.toml"); fs::read(format!("saves/{slot}.dat"))"#)]
#[case::hidden_data(r#"fs::read("tests/secret.txt")"#)]
#[case::fallback_loop(
    r#"for path in ["../stock.txt", "words.txt", "stock.txt"] { fs::read(path); }"#
)]
#[case::fallback_list(r#"const ALL: [&str; 2] = ["src/stock.txt", "stock.txt"]; ALL.iter().find_map(|path| fs::read(path).ok())"#)]
#[case::fallback_chain(r#"fs::read("data/stock.txt").or_else(|_| fs::read("stock.txt"))"#)]
#[case::no_file_at_all(r#"fn read(text: &str) {} read("1 + 2"); door.open("north")"#)]
fn a_path_that_works_everywhere_costs_nothing(#[case] body: &str) {
    assert_eq!(messages(body), [""; 0]);
}

#[rstest]
#[case(
    r#"fs::read("town.csv")"#,
    "`town.csv` works only on your computer. The handout's copy is `maps/town.csv`"
)]
#[case(r#"include_str!("stock.txt")"#, "the handout's copy is `../stock.txt`")]
#[case(r#"fs::read("secret.txt")"#, "the handout has no such file")]
fn the_advice_gives_the_right_path_unless_it_is_hidden(#[case] body: &str, #[case] advice: &str) {
    assert!(messages(body)[0].contains(advice), "{:?}", messages(body));
}
