// Smooth solids built as single polyhedra; minkowski() would take minutes for the same shape.

function unit(angle) = [cos(angle), sin(angle)];

// The outward direction of the straight stretch from circle a to circle b.
function stretch(a, b) =
    let (d = [b.x - a.x, b.y - a.y]) atan2(d.y, d.x) - acos((a[2] - b[2]) / norm(d));

// The path of a belt led anticlockwise round circles [x, y, r]; a negative r curves inward.
// The inset must be less than every positive r.
function belt(circles, inset = 0) = [
    for (i = [0 : len(circles) - 1])
        let (
            n = len(circles),
            c = circles[i],
            from = stretch(circles[(i + n - 1) % n], c),
            turn = (stretch(c, circles[(i + 1) % n]) - from + 720) % 360,
            sweep = c[2] > 0 ? turn : turn - 360,
            steps = ceil(abs(sweep) * sqrt(abs(c[2])) / 36 + 0.01)
        )
        for (s = [0 : steps]) [c.x, c.y] + (c[2] - inset) * unit(from + sweep * s / steps)
];

// A solid through rings of [x, y, z] points, all of one length, from the bottom up.
module skin(rings) {
    n = len(rings[0]);
    top = (len(rings) - 1) * n;
    polyhedron(
        points = [for (ring = rings) each ring],
        faces = [
            [for (i = [0 : n - 1]) i],
            [for (i = [n - 1 : -1 : 0]) top + i],
            for (base = [0 : n : top - n], i = [0 : n - 1])
                let (a = base + i, b = base + (i + 1) % n) each [[a, a + n, b + n], [a, b + n, b]],
        ],
        convexity = 6
    );
}

function at_height(points, z) = [for (p = points) [p.x, p.y, z]];

// A belt swept through a profile of [inset, z] pairs.
module loft(circles, profile) skin([for (p = profile) at_height(belt(circles, p[0]), p[1])]);

// A rounded edge that leaves the bed at 45 degrees, so that it prints without support.
function soft_edge(r) = [
    [2 * r * (1 - cos(45)), 0],
    for (a = [45, 30, 15, 0]) [r * (1 - cos(a)), r * (1 - sin(a))],
];

function upside_down(profile, top) = [
    for (i = [len(profile) - 1 : -1 : 0]) [profile[i][0], top - profile[i][1]]
];

// A box from one corner to the opposite one.
module span(low, high) translate(low) cube(high - low);

// An upright cylinder between two heights.
module rod(at, diameter, from, to) translate([at.x, at.y, from]) cylinder(d = diameter, h = to - from);

module star(radius) polygon([for (i = [0 : 9]) (i % 2 ? 0.48 : 1) * radius * unit(90 + 36 * i)]);
