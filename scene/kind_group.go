package scene

// Group holds other objects, which move, turn, hide and lock with it. Any object may have children; a group is nothing else.
var Group = &Kind{Name: "group", Title: "Group", Help: "Holds other objects, which move with it.", Turns: true, Scales: true}
