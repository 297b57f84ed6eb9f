//! Made-up timings, in words and in the plot.

use regex::Regex;
use rstest::rstest;

use super::fixtures::{decided, marked};
use super::speed::sentence;
use super::{Results, folder, report, student};
use crate::evidence::Timing;

fn timing(seconds: f64, stopped: bool) -> Timing {
    Timing { seconds, model_seconds: 1.0, within: 3.0, stopped }
}

/// Their second test has these times. Those of 30 or more were stopped.
fn class(times: &[f64]) -> Results {
    let timed = |(place, &seconds): (usize, &f64)| {
        let mut marked = marked(&format!("<s{place}>"), if seconds > 3.0 { "+." } else { "++" });
        marked.tests[1].time = Some(timing(seconds, seconds >= 30.0));
        marked
    };
    let all = times.iter().enumerate().map(timed).chain([marked("wrong", "..")]);
    let mut results = decided(all.collect(), "").0;
    folder::name_pages(&mut results.submissions);
    results
}

#[rstest]
#[case(1.44, false, "took 1.4")]
#[case(0.0312, false, "took 0.031")]
#[case(3.004, false, "took 3.004")]
#[case(2.999, false, "took 3")]
#[case(123.4, true, "was stopped at 123")]
fn rounding_never_crosses_the_line(
    #[case] seconds: f64,
    #[case] stopped: bool,
    #[case] said: &str,
) {
    let expected = format!("It {said} times the model solution's time, and 3 is allowed.");
    assert_eq!(sentence(timing(seconds, stopped)), expected);
}

#[test]
fn a_student_is_told_their_multiple_whether_or_not_they_passed() {
    for (marked, said) in class(&[1.5, 7.0]).submissions.iter().zip(["took 1.5 ", "took 7 "]) {
        for shown in [student::page("Lab", marked).unwrap(), student::plain("Lab", marked)] {
            assert!(shown.contains(said) && shown.contains("and 3 is allowed"), "{shown}");
        }
    }
}

#[test]
fn each_dot_is_named_linked_and_placed_on_a_log_scale() {
    let page = report::page(&class(&[9.0, 1.0, 30.0, 3.0])).unwrap();
    let pattern = r#"href="([^"]+)"><title>(.*?)</title><svg class="(\w+)" x="([\d.]+)%""#;
    let pattern = Regex::new(pattern).unwrap();
    let dots: Vec<[&str; 4]> = pattern.captures_iter(&page).map(|dot| dot.extract().1).collect();
    assert_eq!(
        Vec::from_iter(dots.iter().map(|dot| dot[2])),
        ["within", "within", "over", "stopped"]
    );
    assert!(dots[3][0].ends_with("_s2_.html") && dots[3][1] == "&lt;s2&gt;: stopped at 30×");
    let [one, three, nine] = [0, 1, 2].map(|place| dots[place][3].parse::<f64>().unwrap());
    assert!(one < three && ((three - one) - (nine - three)).abs() < 0.05);
    for (line, dot) in [("model", dots[0]), ("allowed", dots[1])] {
        assert!(page.contains(&format!(r#"class="{line}" x1="{}%""#, dot[3])));
    }
    assert!(page.contains("1 with no time") && !page.contains("Test 1: Sums</h3>"));
    assert!(!report::page(&class(&[])).unwrap().contains("Speed"));
}

#[test]
fn a_clock_that_reads_nothing_still_gives_a_plot() {
    let mut results = class(&[0.0, 500.0]);
    results.submissions[1].tests[1].time.as_mut().unwrap().model_seconds = 0.0;
    let page = report::page(&results).unwrap();
    let across = Regex::new(r#" x1?="([^"]+)%""#).unwrap();
    let all: Vec<f64> = across.captures_iter(&page).map(|x| x[1].parse().unwrap()).collect();
    assert!(all.len() > 8 && all.iter().all(|x| (0.0..=100.0).contains(x)), "{all:?}");
}

#[test]
fn in_a_crowd_a_line_sets_apart_those_who_were_stopped() {
    let page = report::page(&class(&Vec::from_iter((1..=40).map(f64::from)))).unwrap();
    assert_eq!(page.matches("</title><svg").count(), 40);
    assert!(page.contains("50% are faster") && page.contains("stopped, from here down"));
    assert!(!page.contains("75% are faster"));
}
