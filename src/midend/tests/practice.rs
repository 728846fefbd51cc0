//! The Practise button.

use super::fake_host::with_game;
use crate::game::TrainingPlace;
use crate::midend::Event;

#[test]
fn practice_runs_as_a_search_that_can_be_stopped_and_changes_no_turn() {
    with_game("connect-four", "", |host| {
        host.search_time = 60_000;
        host.command("practise");
        host.wait(1_000);
        assert!(host.status.as_ref().is_some_and(|status| status.contains("Esc")));

        host.context.limit.budget.interrupted.request();
        host.send(Event::Key { key: "escape".into(), at: None });
        host.wait(1_000);
        assert_eq!((host.stops, &host.status, &host.problem), (1, &None, &None));
        assert!(host.saved().turns.is_empty());
        let position = host.context.position(&host.saved()).unwrap();
        assert!(position.training(TrainingPlace::Home).unwrap().is_some());
    });
}
