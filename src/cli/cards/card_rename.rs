//! `card rename`.

use serde::Serialize;

use crate::authoring::{Renaming, Revision, some_of};
use crate::cli::league::existing_store;
use crate::cli::{Context, Failure, Outcome};
use crate::league::owners::{self, Owner};
use crate::text::{counted, fold};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The card's id or name
    old: String,
    /// Its new id, such as frost-wyrm
    new: String,
    /// Check and list the changes, but make none
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
struct Renamed {
    set: String,
    dry_run: bool,
    old: String,
    new: String,
    #[serde(flatten)]
    renaming: Renaming,
    owners: Vec<Owner>,
    /// Those that were written, or would be.
    files: Vec<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("card rename")?;
        context.refuse_patch("card rename")?;
        let folder = context.folder_on_disk()?;
        // The store comes first, since both lock the folder and a revision keeps it locked.
        let (set, store) = (context.set_id(&folder)?, existing_store(context)?);
        let mut revision = Revision::open(&folder, &set)?;
        let owners_of = |id: &str| store.as_ref().map_or(Ok(Vec::new()), |store| owners::of_card(store, id));
        let (cards, heirs) = (&revision.catalog.cards, owners_of(&self.new)?);
        let (old, new, renaming) = match (cards.find(&self.old), cards.find(&self.new)) {
            // The files were renamed before, by hand or beside another database.
            (None, Some(card)) if !owners_of(&self.old)?.is_empty() => {
                (self.old, cards.spelling(card).to_owned(), Renaming::default())
            }
            _ => {
                let card = revision.catalog.find_card(&self.old)?;
                let old = cards.spelling(card).to_owned();
                let renaming = Renaming::of(&mut revision, card, &self.new)?;
                if !heirs.is_empty() && fold(&old) != fold(&self.new) {
                    return Err(Failure::refused(format!(
                        "a card `{}` that the set has dropped is still owned by {}, who would get this one; choose another id",
                        self.new,
                        some_of(heirs.into_iter().map(|owner| owner.user).collect())
                    )));
                }
                (old, self.new, renaming)
            }
        };
        for place in &renaming.unsure {
            context.output.warn(&format!("{place}: the text \"{old}\" stays; change it if it means the card"));
        }
        let files = revision.changed_files();
        let owners = match &store {
            _ if self.dry_run => {
                let is_passed_over =
                    |owner: &Owner| fold(&old) != fold(&new) && heirs.iter().any(|heir| heir.user == owner.user);
                owners_of(&old)?.into_iter().filter(|owner| !is_passed_over(owner)).collect()
            }
            Some(store) => owners::rename(store, [&old, &new], || revision.save().map_err(Failure::from))?,
            None => revision.save().map(|()| Vec::new())?,
        };
        let renamed = Renamed { set, dry_run: self.dry_run, old, new, renaming, owners, files };
        match self.dry_run {
            true => context.output.result(&renamed, || renamed.for_people()),
            false => context.output.confirm(&renamed, || renamed.for_people()),
        }
    }
}

impl Renamed {
    fn for_people(&self) -> String {
        let [renamed, wrote] = if self.dry_run { ["Would rename", "Would write"] } else { ["Renamed", "Wrote"] };
        let mut places = self.renaming.updated.clone();
        places.extend(
            (!self.owners.is_empty()).then(|| format!("the cards of {}", counted(self.owners.len() as u64, "user"))),
        );
        let places: String = places.iter().map(|place| format!("\n  in {place}")).collect();
        let files = match self.files.is_empty() {
            true => "The set's files have the new id already.".to_owned(),
            false => format!("{wrote} {}.", self.files.join(", ")),
        };
        format!("{renamed} `{}` to `{}`{places}\n{files}", self.old, self.new)
    }
}
