"""Tables in; scenes, lessons and weights in and out."""
