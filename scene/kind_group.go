package scene

// Group holds other objects, which move, turn, hide and lock with it. Any object may have children; a group is nothing else.
var Group = &Kind{Name: "group", Title: "Group", Help: "A holder for other objects, which move, hide and lock with it.", Turns: true, Scales: true}
