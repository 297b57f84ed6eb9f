//! What `gh teacher download` writes, with Classroom 50's own roster. Everyone is invented.

use super::*;
use crate::support::zip;

const DOWNLOAD: &str = "cs-1-lab-2_submissions_2024_03_15_T_09_30_00";
const ROSTER: &str = "username,first_name,last_name,email,section,github_id,role
Ann,Ann,Reed,ar@example.edu,A,101,student
Mary-Ann,Mary Ann,Quill,mq@example.edu,B,102,student
bo,Bo,Lind,,A,103,student
,,,invited@example.edu,,,student
prof,Pat,Oak,,,104,teacher
helper,Hal,Yew,,,105,ta
";

/// Gives the hashes of a commit that is on time, and of a late one.
fn accept(dir: &Workdir, owner: &str) -> [String; 2] {
    let repo = Repo::new(dir, &format!("downloads/{DOWNLOAD}/cs-1-lab-2-{owner}"));
    repo.write(".classroom50.yaml", "schema: \"classroom50/repo-config/v1\"\n");
    repo.commit("01 09:00", STARTER);
    let hashes = [repo.commit("09 09:00", HALF), repo.commit("11 09:00", RIGHT)];
    repo.write("result.json", "{}");
    repo.write("results.json", "[]");
    hashes
}

fn absent(results: &Results) -> Vec<&str> {
    let absent = results.json["absent"].as_array().unwrap().iter();
    absent.map(|person| person["username"].as_str().unwrap()).collect()
}

#[test]
fn each_clone_is_matched_with_the_roster_and_its_scores_cost_nothing() {
    let dir = course();
    dir.write("roster.csv", ROSTER);
    set(&dir, "roster = 'roster.csv'", "mary-ann = '2024-03-12 12:00'");
    let [ann, mary] = ["ann", "mary-ann"].map(|owner| accept(&dir, owner));
    dir.write(&format!("downloads/{DOWNLOAD}/scores.csv"), "username,score\n");
    dir.write("download.zip", zip(dir.tree("downloads")));

    for path in [&format!("downloads/{DOWNLOAD}"), "downloads", "download.zip"] {
        let results = dir.grade_with(&[path, "--fresh"]);
        assert_marked(&results, "cs-1-lab-2-ann", &ann[0], 5.0);
        assert_marked(&results, "cs-1-lab-2-mary-ann", &mary[1], 10.0);
        assert_eq!(results.of("cs-1-lab-2-mary-ann")["name"], "Mary Ann Quill");
        assert_eq!(absent(&results), ["bo", ""]);
        assert!(!results.printed.contains("scores.csv"));
    }
    dir.edit("course.toml", "git = true", "");
    assert_eq!(dir.grade_with(&["downloads", "--fresh"]).total("cs-1-lab-2-ann"), 10.0);
}

#[test]
fn a_teams_clone_is_its_members() {
    let dir = course();
    dir.write("config/roster.csv", ROSTER);
    let team = |number: u32, members: &[&str]| {
        let slug = format!("classroom50-group-0123456789abcdef-{number}");
        serde_json::json!({ "slug": slug, "members": members })
    };
    let teams = serde_json::json!({ "schema": "classroom50/teams/v1", "assignments": {
        "lab-1": { "teams": [team(1, &["bo"])] },
        "lab-2": { "teams": [team(11, &["bo"]), team(1, &["ann", "mary-ann"])] },
    }});
    dir.write("config/teams.json", teams.to_string());
    let [first, _] = ["group-1", "group-11"].map(|owner| accept(&dir, owner));

    let results = dir.grade_with(&["downloads", "--roster", "config/roster.csv"]);
    assert_marked(&results, "cs-1-lab-2-group-1", &first[0], 5.0);
    assert_eq!(
        results.each("cs-1-lab-2-group-1", "people", "name"),
        ["Ann Reed", "Mary Ann Quill"]
    );
    assert_eq!(results.each("cs-1-lab-2-group-11", "people", "name"), ["Bo Lind"]);
    assert_eq!(absent(&results), [""]);

    dir.write("config/teams.json", "[");
    let run = dir.grader().args(["grade", "downloads", "--out", "out"]).assert().code(1);
    run.stderr(predicates::str::contains("teams.json is not Classroom 50's list of teams"));
}
