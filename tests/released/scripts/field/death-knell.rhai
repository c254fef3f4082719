// Dooms the target, or kills one that is doomed already.
if target.has_effect("doom") {
    target.leave();
} else {
    target.stack("doom", amount);
}
