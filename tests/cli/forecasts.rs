//! `--estimate` and `--progress`.

use serde_json::Value;

use crate::harness::dlx;

fn estimate(arguments: &str) -> Value {
    serde_json::from_str(dlx(&format!("{arguments} --estimate --json")).success()).unwrap()
}

#[test]
fn a_short_count_is_simply_finished() {
    for arguments in ["queens 8", "queens 8 --enumerate", "queens 8 --count --engine dfs"] {
        assert_eq!(estimate(arguments)["count"], "92");
    }
    assert_eq!(estimate("poly king 2")["count"], "5");
    assert_eq!(estimate("tile 4 domino:any")["count"], "36");
    assert!(
        dlx("queens 8 --estimate").success().starts_with("solutions: exactly 92\ntime: about ")
    );
}

#[test]
fn an_estimate_has_every_field() {
    let estimate = estimate("queens 8");
    for figure in ["solutions", "seconds"] {
        let values = ["low", "likely", "high"].map(|end| estimate[figure][end].as_f64().unwrap());
        assert!(values.is_sorted(), "{estimate}");
    }
    assert_eq!(estimate["threads"], 1);
}

#[test]
fn a_long_count_is_not_taken_for_exact() {
    // Every probe of this tree sees the same figure: 18!.
    let estimate = estimate("place rook 18 --enumerate");
    assert_eq!(estimate.get("count"), None);
    let likely = estimate["solutions"]["likely"].as_f64().unwrap();
    assert!((likely / (1..=18).map(f64::from).product::<f64>() - 1.0).abs() < 0.01, "{estimate}");
}

#[test]
fn an_unfinished_sweep_is_not_bounded_by_the_search_before_it() {
    // Each 2×3 block has two tilings, and far more cross between the blocks.
    let estimate = estimate("tile 18x60 L3:any --threads 1");
    // Indexing would give null for a missing field too.
    let high = estimate.pointer("/solutions/high").expect("null stands for no bound");
    assert!(high.is_null() || high.as_f64().unwrap() > 2f64.powi(180), "{estimate}");
}

#[test]
fn progress_goes_to_a_log_only_on_request() {
    let stopped = |flags| dlx(&format!("queens 20 --count --time-limit 1.2s {flags}")).fails(3);
    stopped("--progress 0.1s").says("progress: ").says("% after ");
    assert!(!stopped("").stderr.contains('%'));
}
