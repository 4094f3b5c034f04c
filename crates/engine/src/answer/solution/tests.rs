//! Tests that need to choose between the paths to one answer.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::plan::End;
use super::*;
use crate::model::peg::Peg;

fn all_rules() -> Vec<Rules> {
    let pairs: Vec<(Peg, Peg)> = transfers::pairs().filter(|(from, to)| from != to).collect();
    let mut all = Vec::new();
    for bits in 0..64 {
        let chosen = (0..6).filter(|bit| bits >> bit & 1 == 1);
        all.extend(Rules::new(3, chosen.map(|bit| pairs[bit])));
    }
    assert_eq!(all.len(), 18);
    all
}

/// A tower on a random peg, with its smallest disks scattered.
fn random_position(random: &mut ChaCha8Rng, disks: usize, scattered: usize) -> Position {
    let mut places = vec![(random.next_u32() % 3) as u8; disks];
    for place in &mut places[..scattered] {
        *place = (random.next_u32() % 3) as u8;
    }
    Position::from_places(places, 3)
}

fn random_step(random: &mut ChaCha8Rng, solution: &Solution) -> Count {
    let mut bytes = [0; 128];
    random.fill_bytes(&mut bytes);
    Count::from_le_bytes(&bytes) % (solution.length() + 1u8)
}

fn tower(disks: usize, peg: Peg) -> Position {
    Position::from_places(vec![peg.0; disks], 3)
}

#[test]
fn digit_paths_equal_the_general_path() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for rules in [Rules::classic(3), Rules::adjacent(3), Rules::star(3)].map(Result::unwrap) {
        for disks in [
            1, 2, 3, 5, 31, 32, 33, 40, 41, 63, 64, 65, 127, 128, 129, 300,
        ] {
            for round in 0..12 {
                let scattered = [0, disks, disks / 8];
                let start = random_position(&mut random, disks, scattered[round % 3]);
                let goal = random_position(&mut random, disks, scattered[round / 4]);
                let quick = Solution::three_pegs(&rules, &start, &goal);
                let general =
                    Solution::three_pegs_by(Measure::Recurrence, Plan::new(&rules, &start, &goal));
                assert!(matches!(quick.measure(), Measure::Digits(_)));
                assert_eq!(quick.length(), general.length());

                let middle = random_step(&mut random, &quick);
                let early = &middle >> (disks * 4 / 5);
                let mut steps = vec![&middle >> 7 << 7, quick.length() - &early, early, middle];
                steps.extend_from_slice(&quick.0.ends);
                for step in steps {
                    assert_eq!(quick.at(step.clone()), general.at(step.clone()));
                    let next_moves = quick.moves_after(step.clone()).take(9);
                    assert!(next_moves.eq(general.moves_after(step).take(9)));
                }
            }
        }
    }
}

#[test]
fn the_table_of_steps_equals_the_walk() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for rules in all_rules() {
        for disks in [1, 2, 7, 40, 41, 44, 45, 64, 80, 81, 88, 94, 103, 127, 128] {
            for (from, to) in transfers::pairs().filter(|(from, to)| from != to) {
                let solution = Solution::three_pegs(&rules, &tower(disks, from), &tower(disks, to));
                let middle = random_step(&mut random, &solution).max(Count::ONE);
                for step in [Count::ONE, middle, solution.length().clone()] {
                    assert_eq!(solution.at(step.clone()), Ok(solution.walk_to(step)));
                }
            }
        }
    }
}

/// The position at a step is that far from the start, and the rest of the way from the goal. Those
/// distances come from sums alone.
#[test]
fn halving_the_digits_finds_the_position_at_the_right_distance() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for rules in all_rules() {
        for (round, disks) in [34, 65, 130, 257, 600, 600].into_iter().enumerate() {
            let start = random_position(&mut random, disks, [0, 3, disks][round % 3]);
            let goal = random_position(&mut random, disks, [0, disks][round % 2]);
            let solution =
                Solution::three_pegs_by(Measure::Recurrence, Plan::new(&rules, &start, &goal));
            let step = random_step(&mut random, &solution);
            // Rounding matters most beside the move of a large disk.
            let mut places = solution
                .at(step.clone())
                .unwrap()
                .position
                .places()
                .to_vec();
            places[..disks / 3].fill(round as u8 % 3);
            let gathered = distance_row_by_row(&rules, &start, &Position::from_places(places, 3));
            for near in [
                step,
                gathered,
                solution.0.ends.first().cloned().unwrap_or_default(),
                solution.length().clone(),
            ] {
                for step in [&near + 1u8, near.max(Count::ONE) - 1u8] {
                    let Ok(found) = solution.at(step.clone()) else {
                        continue;
                    };
                    let before = Solution::three_pegs(&rules, &start, &found.position);
                    assert_eq!(*before.length(), step);
                    let after = distance_row_by_row(&rules, &found.position, &goal);
                    assert_eq!(step + after, *solution.length());
                    if let Some(made) = found.last_move {
                        let by_disk = before.by_disk(None).unwrap();
                        assert_eq!(found.disk_move, by_disk[made.disk as usize - 1]);
                    }
                }
            }
        }
    }
}

/// A distance by the recurrence alone, with every row run and both routes tried.
fn distance_row_by_row(rules: &Rules, start: &Position, goal: &Position) -> Count {
    let plan = Plan::new(rules, start, goal);
    let root = plan.root();
    let row = LengthRow::every_row_up_to(&plan, root.disks.saturating_sub(1));
    let mut totals = Vec::new();
    for parts in plan.routes(&root) {
        let route = measured(&parts, |leg| row.length(leg).clone());
        totals.push(route.into_iter().map(|(_, length)| length).sum::<Count>());
    }
    totals.into_iter().min().unwrap_or_default()
}

#[test]
fn jumping_over_rows_changes_no_length() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for rules in all_rules() {
        for round in 0..24 {
            let disks = 200 + round % 4;
            let start = random_position(&mut random, disks, round);
            let goal = random_position(&mut random, disks, round % 3 * 5);
            let solution = Solution::three_pegs(&rules, &start, &goal);
            assert_eq!(
                *solution.length(),
                distance_row_by_row(&rules, &start, &goal)
            );
        }
    }
}

/// [`LengthRow::choosing_routes`] relies on this margin. The loss grows as fast as the lengths, which
/// more than double.
#[test]
fn a_transfer_of_n_disks_would_lose_exponentially_by_going_round() {
    for rules in all_rules() {
        let plan = Plan::of_transfers(&rules);
        let mut lengths = TransferLengths::new(&rules, None);
        for disks in (8..40).chain([200, 201, 5000, 5001]) {
            let all = lengths.all(disks);
            for (from, to) in transfers::pairs() {
                let transfer = plan.leg(disks + 1, End::Tower(from), End::Tower(to));
                let mut totals = Vec::new();
                for parts in plan.routes(&transfer) {
                    let route = measured(&parts, |leg| all[leg.pair_index()].clone());
                    totals.push(route.into_iter().map(|(_, length)| length).sum::<Count>());
                }
                if let [straight, round] = &totals[..] {
                    assert!(
                        round - straight > Count::ONE << (disks as usize - 4),
                        "{rules:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn remembered_distances_equal_fresh_ones() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for rules in all_rules() {
        for disks in [0, 5, 32, 33, 34, 60] {
            let goal = random_position(&mut random, disks, disks / 2);
            let mut distances = Distances::new(&rules, &goal);
            let mut places = random_position(&mut random, disks, disks).places().to_vec();
            for _ in 0..12 {
                for place in places.iter_mut().take(33) {
                    *place = (random.next_u32() % 3) as u8;
                }
                let position = Position::from_places(places.clone(), 3);
                assert_eq!(
                    distances.from(&position),
                    distance_row_by_row(&rules, &position, &goal)
                );
            }
        }
    }
}

#[test]
fn the_closed_form_is_the_best_of_all_splits() {
    let mut fewer_pegs: Vec<Count> = (0..200).map(|disks| bands::length(disks, 3)).collect();
    for pegs in 4..=12 {
        let mut best = vec![Count::ZERO, Count::ONE];
        for disks in 2..200 {
            let costs: Vec<Count> = (1..disks)
                .map(|parked| &best[parked] * 2u8 + &fewer_pegs[disks - parked])
                .collect();
            let least = costs.iter().min().unwrap();
            assert_eq!(&costs[bands::split(disks as u32, pegs) as usize - 1], least);
            assert_eq!(&bands::length(disks as u32, pegs), least);
            best.push(least.clone());
        }
        fewer_pegs = best;
    }
}

#[test]
fn a_length_modulo_a_number_equals_the_sum_of_the_bands() {
    for modulus in [1u128, 2, 1_000_000_007, 1 << 100].map(Count::from) {
        for pegs in [4, 5, 6, 9, 30, 100] {
            for disks in (0..130).chain([4851, 5050, 1_000_000, 9_999_999]) {
                let remainder = bands::LengthsModulo::new(pegs, &modulus).of(disks.into());
                assert_eq!(remainder, bands::length(disks, pegs) % &modulus);
            }
        }
    }
}
