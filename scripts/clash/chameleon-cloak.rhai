// Nothing beats normal, so against that it stays as it is.
switch foe.element {
    "fire" => me.set_element("water"),
    "water" => me.set_element("grass"),
    "grass" => me.set_element("fire"),
}
