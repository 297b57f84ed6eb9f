//! What the model calls things. A student who chooses the same name is not charged for it.

use super::conventions::is_miscased;
use super::meaning::may_cost;
use super::names::Names;
use super::vocabulary::Vocabulary;
use crate::assignment::ModelNames;
use crate::common::sources::Sources;
use crate::rust::inspect::parsed::Parsed;

pub fn model_names(starter: &Sources, model: &Sources) -> ModelNames {
    let (files, vocabulary) = (Parsed::starter(model), Vocabulary::new(starter, []));
    let mut names = ModelNames::default();
    for name in Names::of(&Parsed::starter(starter), &files).chosen {
        let is_costly = may_cost(&name.text, &vocabulary) || is_miscased(&name);
        let list = if is_costly { &mut names.excused } else { &mut names.others };
        list.insert(ModelNames::key(&name.text));
    }
    names
}
