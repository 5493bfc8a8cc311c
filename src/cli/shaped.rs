//! What the searching commands do on a shaped board.

use super::shell::Shell;
use crate::error::{Result, require};
use crate::fact::Question;
use crate::{Family, Shape, ShapedStudy};

/// The study that will answer the question, with a warning for each certificate of no use to it.
pub(super) fn study(
    shell: &Shell,
    family: &Family,
    shape: &Shape,
    question: Question,
    list: bool,
) -> Result<ShapedStudy> {
    let question = Question::Shaped(shape.clone(), question.into());
    shell.keeper.reserve(family, &if list { Question::List(question.into()) } else { question })?;
    shell
        .search_warning_unless(|given| given.patterns() == family && given.shape() == Some(shape))?
        .shaped(family, shape)
}

/// Refuses a `--method` other than those that hold on a shape.
pub(super) fn require_method(holds: bool) -> Result<()> {
    require!(holds, Input, "this method is for a full box, not for a shape");
    Ok(())
}
