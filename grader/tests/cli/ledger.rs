//! Random weeks of teaching, against a simple ledger of what each mark should be. The assignment
//! has three functions, and solution `n` gets the first `n` of them right.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rstest::rstest;

use crate::support::{CACHE, GRADER, Workdir, zip};

const STUDENTS: [&str; 4] = ["ash_441", "elm_442", "fir_443", "oak_444"];
/// Each test's name, and the first solution that passes it. The first comes and goes, which
/// renumbers the others.
const TESTS: [(&str, usize); 4] = [("added", 2), ("one", 1), ("three", 3), ("two", 2)];

/// Each student's upload to Canvas: its attachment's id, and its solution.
type Download = BTreeMap<&'static str, (usize, usize)>;

/// Half a mark for one test of one solution.
struct Decision {
    student: &'static str,
    solution: usize,
    test: &'static str,
}

#[derive(Default)]
struct Ledger {
    /// The newest attachment that has been marked, and the solution that counts.
    work: Download,
    decisions: Vec<Decision>,
    has_the_added_test: bool,
}

impl Ledger {
    fn tests(&self) -> &'static [(&'static str, usize)] {
        &TESTS[usize::from(!self.has_the_added_test)..]
    }

    fn receive(&mut self, download: &Download) {
        for (&student, &upload) in download {
            let known = self.work.entry(student).or_insert(upload);
            *known = if upload.0 > known.0 { upload } else { *known };
        }
    }

    fn totals(&self) -> BTreeMap<String, f64> {
        let total = |(&student, &(_, solution)): (&&str, &(usize, usize))| {
            let marks = |&(test, needs): &(&str, usize)| {
                let applies = |one: &Decision| {
                    (one.student, one.solution, one.test) == (student, solution, test)
                };
                if self.decisions.iter().any(applies) { 0.5 } else { f64::from(solution >= needs) }
            };
            (student.to_string(), self.tests().iter().map(marks).sum())
        };
        self.work.iter().map(total).collect()
    }

    /// Every decision here changes the total, so one for other work than today's needs a person,
    /// unless it was for a failure that has been mended.
    fn is_held(&self, student: &str) -> bool {
        let now = self.work[student].1;
        let is_mended = |one: &Decision| {
            TESTS
                .iter()
                .any(|&(test, needs)| test == one.test && one.solution < needs && needs <= now)
        };
        let mut own = self.decisions.iter().filter(|one| one.student == student);
        own.any(|one| one.solution != now && !is_mended(one))
    }
}

struct Week {
    dir: Workdir,
    random: TestRng,
    ledger: Ledger,
    /// What Canvas has now, and each download that was made of it.
    canvas: Download,
    downloads: Vec<Download>,
    /// Decisions that a marker has made and not yet sent.
    unmerged: Vec<(Decision, String)>,
    /// Every pair of a student and a test that has been decided, or is about to be.
    decided: Vec<(&'static str, &'static str)>,
    /// How long the last whole run took.
    run_time: Duration,
    log: Vec<String>,
}

fn solution(right: usize) -> String {
    let function =
        |n| format!("pub fn f{n}(x: u32) -> u32 {{ x + {} }}\n", if n <= right { n } else { 9 });
    (1..=3).map(function).collect()
}

impl Week {
    fn new(seed: u8) -> Self {
        let (ledger, canvas, downloads, unmerged, decided, run_time, log) = Default::default();
        let (dir, random) = (
            Workdir::with("assignment = 'assignment'"),
            TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]),
        );
        let mut week =
            Self { dir, random, ledger, canvas, downloads, unmerged, decided, run_time, log };
        week.set_the_assignment();
        STUDENTS.iter().for_each(|student| week.upload(student));
        week.download(week.canvas.clone());
        week
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn anyone(&mut self) -> &'static str {
        let place = self.below(self.ledger.work.len());
        self.ledger.work.keys().nth(place).unwrap()
    }

    fn step(&mut self) {
        match self.below(12) {
            0..=2 => {
                let (student, left_out) = (STUDENTS[self.below(4)], self.below(16));
                self.upload(student);
                let mut places = 0..;
                let mut part = self.canvas.clone();
                part.retain(|own, _| {
                    left_out >> places.next().unwrap() & 1 == 0 || *own == student
                });
                self.download(part);
            }
            3 => {
                let old = self.below(self.downloads.len());
                self.download(self.downloads[old].clone());
            }
            4 => self.mail(),
            5 | 6 => self.decide(true),
            7 => self.decide(false),
            8 => self.merge(),
            9 => {
                self.ledger.has_the_added_test ^= true;
                self.set_the_assignment();
                self.mark_again();
            }
            10 => self.remove(),
            _ => {
                self.log.push("the overrides file is deleted, and grades.csv edited".into());
                let _ = fs::remove_file(self.dir.path("overrides.toml"));
                let edit = format!("edit {}", self.log.len());
                self.dir.write("out/grades.csv", &edit);
                self.mark_again();
                assert!(
                    self.dir.tree("out/kept").iter().any(|(_, bytes)| bytes == edit.as_bytes())
                );
            }
        }
    }

    fn set_the_assignment(&mut self) {
        let test = |(name, n): &(&str, usize)| {
            format!("#[test] fn {name}() {{ assert_eq!(sample::f{n}(0), {n}) }}\n")
        };
        let tests: String = self.ledger.tests().iter().map(test).collect();
        self.dir
            .assign("edition = '2021'", &[("src/lib.rs", &solution(3)), ("tests/all.rs", &tests)]);
        self.log.push(format!("the assignment has {} tests", self.ledger.tests().len()));
    }

    fn upload(&mut self, student: &'static str) {
        let attachment = self.canvas.values().map(|upload| upload.0).max().unwrap_or(900) + 1;
        let solution = 1 + self.below(3);
        self.canvas.insert(student, (attachment, solution));
    }

    /// Each is saved over the last.
    fn download(&mut self, download: Download) {
        let file = |(student, (id, right)): (&&str, &(usize, usize))| {
            (format!("{student}_{id}_lib.rs"), solution(*right))
        };
        self.dir.write("submissions.zip", zip(download.iter().map(file)));
        self.log.push(format!("download {download:?}"));
        self.downloads.push(download);
        self.mark_again();
    }

    fn mark_again(&mut self) {
        self.ledger.receive(self.downloads.last().unwrap());
        self.run("grade submissions.zip --out out", true);
    }

    fn mail(&mut self) {
        let (student, right) = (self.anyone(), 1 + self.below(3));
        self.dir.write("mail/lib.rs", solution(right));
        self.ledger.work.get_mut(student).unwrap().1 = right;
        self.log.push(format!("solution {right} comes by mail"));
        self.run(&format!("grade mail --out out --student {student}"), true);
    }

    /// The instructor types a number. A marker's file is as the review page writes it.
    fn decide(&mut self, is_typed: bool) {
        let (student, test) = (self.anyone(), TESTS[1 + self.below(3)].0);
        if self.decided.contains(&(student, test)) {
            return;
        }
        self.decided.push((student, test));
        let number = 1 + self.ledger.tests().iter().position(|(name, _)| *name == test).unwrap();
        let entry = format!(
            "[[override]]\nstudent = '{student}'\ntest = {number}\nmarks = 0.5\nreason = 'Half.'\n"
        );
        let decision = Decision { student, solution: self.ledger.work[student].1, test };
        self.log.push(format!("{student} gets half of {test}, typed: {is_typed}"));
        if is_typed {
            let file = fs::read_to_string(self.dir.path("overrides.toml"));
            let file = file.unwrap_or("format = 1\n".into());
            // A number that this student already has for another test could mean either.
            let title = file.contains(&entry).then(|| format!("title = '{test}'\n"));
            self.dir.write("overrides.toml", file + &entry + &title.unwrap_or_default());
            self.ledger.decisions.push(decision);
            self.mark_again();
        } else {
            let work = &self.dir.results("out").of(student)["fingerprint"].clone();
            let signed = format!(
                "title = '{test}'\nsubmission = {work}\nby = 'Ann'\nat = '2027-01-20T10:00:00Z'\n"
            );
            self.unmerged.push((decision, entry + &signed));
        }
    }

    fn merge(&mut self) {
        let (decisions, entries): (Vec<_>, String) = self.unmerged.drain(..).unzip();
        self.dir.write("ann.toml", format!("format = 1\n{entries}"));
        self.ledger.decisions.extend(decisions);
        self.run("merge out ann.toml", true);
    }

    fn remove(&mut self) {
        let student = self.anyone();
        if self.ledger.work.len() > 1 && self.decided.iter().all(|(own, _)| *own != student) {
            self.ledger.work.remove(student);
            self.run(&format!("grade --out out --remove {student}"), false);
        }
    }

    fn published(&self) -> BTreeMap<String, f64> {
        if !self.dir.path("out/results.json").exists() {
            return BTreeMap::new();
        }
        let results = self.dir.results("out");
        results.ids().into_iter().map(|id| (id.to_string(), results.total(id))).collect()
    }

    /// One run in three that `may_be_killed` is, and is then given again.
    fn run(&mut self, command: &str, may_be_killed: bool) {
        let expected = self.ledger.totals();
        self.log.push(command.to_string());
        // Most of the writing is near the end.
        let (is_killed, share) = (self.below(3) == 0, 50 + self.below(55) as u32);
        if may_be_killed && is_killed {
            let (before, mut grader) = (self.published(), Command::new(GRADER));
            grader.envs([CACHE]).current_dir(self.dir.path("")).args(command.split(' '));
            let mut child = grader.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(self.run_time * share / 100);
            let _ = (child.kill(), child.wait());
            self.log.push("  killed, and given again".into());
            assert!([&before, &expected].contains(&&self.published()), "{}", self.log.join("\n"));
        }
        let start = Instant::now();
        let output = self.dir.grader().args(command.split(' ')).output().unwrap();
        self.run_time = start.elapsed();

        let log = self.log.join("\n")
            + "\n"
            + &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
        assert!(output.status.success(), "{log}");
        assert_eq!(self.published(), expected, "{log}");
        let results = self.dir.results("out");
        for id in results.ids() {
            assert_eq!(results.of(id)["provisional"], self.ledger.is_held(id), "{id}\n{log}");
        }
    }
}

fn teach(seed: u8, steps: usize) {
    let mut week = Week::new(seed);
    (0..steps).for_each(|_| week.step());
}

#[rstest]
fn every_mark_is_the_ledgers(#[values(1, 2, 3)] seed: u8) {
    teach(seed, 16);
}

#[test]
#[ignore = "takes some minutes"]
fn every_mark_is_the_ledgers_in_many_longer_weeks() {
    (4..24).for_each(|seed| teach(seed, 40));
}
