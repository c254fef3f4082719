// More Doom would only put the end off.
if target.has_effect("doom") {
    target.leave();
} else {
    target.stack("doom", amount);
}
