// Becomes the element that beats the foe's. Nothing beats normal.
switch foe.element {
    "fire" => me.set_element("water"),
    "water" => me.set_element("grass"),
    "grass" => me.set_element("fire"),
}
