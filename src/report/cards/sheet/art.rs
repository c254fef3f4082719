//! A design for a card without an image: a mask over hills for a monster, a sigil for magic.
//!
//! A card's id picks the details and its race picks the mask, so it looks the same on every sheet. The canvas is
//! 160 × 120 around the origin, and the classes `f0` to `f5` fill with the card's shades from dark to light.

use std::f32::consts::TAU;

use maud::{Markup, html};

use super::Face;
use crate::catalog::Kind;
use crate::rng::{Rng, derive_named};
use crate::text::fold;

type Point = (f32, f32);

/// The right half of a mask's horns, ears or hat as an SVG path, with the races that it suggests.
const CROWNS: [(&str, &[&str]); 10] = [
    ("M7-21C22-22 33-30 30-49C42-31 35-14 18-9Z", &["dragon", "demon"]),
    ("M6-23L27-47L23-8Z", &["beast", "wolf", "cat"]),
    ("M8-23C18-40 44-36 43-15C42-2 31 2 26-4C36-6 37-22 28-23C23-24 20-18 19-11Z", &["troll"]),
    ("M8-22L15-33L11-46L19-37L26-49L24-36L38-41L27-29L39-26L22-24L17-15Z", &["elf", "spirit"]),
    ("M16-15L50-27L38-13L45-10L33-4L36 1L18 7Z", &["knight", "bird", "angel"]),
    ("M0-22V-43L7-32L14-40L16-28L25-34L19-13Z", &["human"]),
    ("M15-17C28-16 40-21 46-37C49-14 36-3 19-2Z", &["ork", "orc", "giant"]),
    ("M18-12L52-20C46-4 34 5 19 6Z", &["goblin", "imp"]),
    ("M0-56L18-25C30-24 38-19 42-12C28-16 14-16 0-16Z", &["wizard", "witch"]),
    (
        "M18-8C30-6 28 12 38 12C46 12 46 2 41-2C54 2 50 22 36 21C30 20 27 16 24 15C26 28 38 28 34 42C30 32 14 34 9 24Z",
        &["kraken", "serpent"],
    ),
];

/// Chance that depends only on a word.
struct Dice(Rng);

impl Dice {
    fn of(word: &str) -> Dice {
        Dice(Rng::new(derive_named(0, word)))
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.fraction() as f32
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.below(count)
    }
}

pub fn of(face: &Face) -> Markup {
    let mut dice = Dice::of(&face.id);
    html! {
        svg viewBox="-80 -60 160 120" preserveAspectRatio="xMidYMid slice" aria-hidden="true" {
            @match face.kind {
                Kind::Monster => {
                    (hills(&mut dice))
                    (mask(crown(face.race.as_ref().unwrap_or(&face.id)), &mut dice))
                }
                Kind::Magic => { (stars(&mut dice)) (sigil(&mut dice)) }
            }
        }
    }
}

fn crown(race: &str) -> &'static str {
    let suggested = CROWNS.iter().find(|(_, races)| races.contains(&fold(race).as_str()));
    suggested.unwrap_or(&CROWNS[Dice::of(race).below(CROWNS.len())]).0
}

fn points(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect()
}

fn polar(radius: f32, turns: f32) -> Point {
    (radius * (turns * TAU).sin(), -radius * (turns * TAU).cos())
}

fn hills(dice: &mut Dice) -> Markup {
    let rays = 9 + 2 * dice.below(5);
    let ray = |at: usize| [0.0, 0.5].map(|edge| polar(120.0, (at as f32 + edge - 0.25) / rays as f32));
    let mut ridge = |height: f32, roughness: f32| {
        let peaks = (0..=12).map(|at| {
            let x = at as f32 * 14.0 - 84.0;
            (x + dice.between(-4.0, 4.0), height - x.abs() * 0.22 - dice.between(0.0, roughness) * (at % 2) as f32)
        });
        points(peaks.chain([(90.0, 70.0), (-90.0, 70.0)]))
    };
    html! {
        @for at in 0..rays { polygon.f5 opacity=".22" points=(points([(0.0, 0.0)].into_iter().chain(ray(at)))) {} }
        circle.f5 cy="-4" r="47" opacity=".4" {}
        circle.f5 cy="-4" r="39" {}
        polygon.f3 points=(ridge(28.0, 26.0)) {}
        polygon.f2 points=(ridge(43.0, 18.0)) {}
        polygon.f1 points=(ridge(57.0, 11.0)) {}
    }
}

/// Two mirrored halves of flat facets, the left one in the light.
fn mask(crown: &str, dice: &mut Dice) -> Markup {
    let mut near = |x: f32, y: f32, play: f32| (x + dice.between(-play, play), y + dice.between(-play, play));
    let (top, bridge) = ((0.0, near(0.0, -27.0, 2.0).1), (0.0, near(0.0, -3.0, 2.0).1));
    let (nose, chin) = ((0.0, near(0.0, 17.0, 3.0).1), (0.0, near(0.0, 36.0, 4.0).1));
    let (brow, temple, cheek) = (near(14.0, -23.0, 2.0), near(22.0, -10.0, 2.0), near(23.0, 9.0, 4.0));
    let (jaw, snout) = (near(11.0, 28.0, 4.0), near(6.0, 11.0, 2.0));
    let eye = [near(5.5, 0.5, 0.8), near(17.0, -6.0, 2.0), near(13.5, 2.5, 1.0)];
    let facets: [(&[Point], usize); 5] = [
        (&[top, brow, bridge], 3),
        (&[brow, temple, bridge], 2),
        (&[temple, cheek, snout, bridge], 1),
        (&[cheek, jaw, snout], 2),
        (&[bridge, snout, nose], 3),
    ];
    let tusk = (dice.below(3) == 0).then_some([(3.0, nose.1 + 2.0), (8.0, nose.1 - 1.0), (6.0, nose.1 + 10.0)]);
    let half = |light: usize| {
        html! {
            path class={ "edged f" (light + 1) } d=(crown) {}
            polygon.f0.edged points=(points([top, brow, temple, cheek, jaw, chin])) {}
            @for (corners, shade) in facets {
                polygon class={ "f" (shade + light) } points=(points(corners.iter().copied())) {}
            }
            polygon class={ "f" (light) } points=(points([nose, snout, jaw, chin])) {}
            polygon.glow.edged points=(points(eye)) {}
            @if let Some(tusk) = tusk { polygon.f5 points=(points(tusk)) {} }
        }
    };
    html! { g transform="translate(0 4)" { (half(0)) g transform="scale(-1 1)" { (half(1)) } } }
}

fn stars(dice: &mut Dice) -> Markup {
    html! {
        @for _ in 0..36 {
            @let (x, y, size) = (dice.between(-80.0, 80.0), dice.between(-60.0, 60.0), dice.between(0.2, 0.9));
            circle.f5 cx=(x.round()) cy=(y.round()) r=(format!("{size:.1}")) opacity=".7" {}
        }
    }
}

fn sigil(dice: &mut Dice) -> Markup {
    let corners = 5 + dice.below(5);
    let (stride, waist, reach) = (2 + dice.below((corners - 3) / 2), dice.between(4.0, 11.0), dice.between(20.0, 31.0));
    let turn = |at: usize| at as f32 / corners as f32;
    let rune = |dice: &mut Dice| points((0..4).map(|_| (dice.below(3) as f32 * 1.7 - 1.7, dice.between(-45.5, -39.5))));
    html! {
        @for radius in [72, 58, 47] { circle.f3 r=(radius) opacity=".2" {} }
        circle.f0 r="48" opacity=".55" {}
        g.lines {
            circle r="48" stroke-width="1.3" {}
            circle r="37" {}
            circle r="53" stroke-dasharray=".5 3" {}
            @for at in 0..corners * 3 {
                polyline points=(rune(dice)) transform={ "rotate(" ((turn(at) * 120.0).round()) ")" } {}
            }
            @for at in 0..corners { polyline points=(points([polar(37.0, turn(at)), polar(37.0, turn(at + stride))])) {} }
        }
        @for at in 0..corners {
            g transform={ "rotate(" ((turn(at) * 360.0).round()) ")" } {
                polygon.f4 points=(points([(0.0, 0.0), (waist * 0.6, -waist * 1.2), (0.0, -reach)])) {}
                polygon.f5 points=(points([(0.0, 0.0), (-waist * 0.6, -waist * 1.2), (0.0, -reach)])) {}
                circle.glow cy="-37" r="2" {}
            }
        }
        circle.f1 r="6" {}
        circle.glow r="3.6" {}
    }
}
