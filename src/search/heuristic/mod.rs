//! What runs when no strategy can finish: better solutions by chance, beside a rising bound.

pub(crate) mod anytime;
pub(crate) mod descent;
