// The cards that the host draws itself; HostCard in host_drawn_test.cpp.
struct HostCard {
    mat4 positionFromCard;
    mat4 rightJoint;    // Carries the vertices at X = 1.
    float morphWeight;  // Of a target that doubles Y.
    uint isDisc;
    uint cascades;  // Those that it is drawn into, one bit each.
    uint unused;
};
