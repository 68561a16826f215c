//! Cuts a face into triangles by clipping its ears (Meisters, 1975).

type Flat = [f64; 2];

/// Adds the face's triangles, wound as it is. A convex face becomes a fan from its first corner.
pub(super) fn cut(vertices: &[[f32; 3]], face: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let &[a, b, c] = face {
        return triangles.push([a, b, c]);
    }
    let mut ring = flatten(vertices, face);
    let around = |ring: &[(u32, Flat)], at| [0, 1, 2].map(|step| ring[(at + step) % ring.len()]);
    let is_convex = (0..ring.len()).all(|at| turn(around(&ring, at).map(|it| it.1)) >= 0.0);
    let (mut at, mut misses) = (0, 0);
    while !is_convex && ring.len() > 3 && misses < ring.len() {
        let ear = around(&ring, at);
        let [a, b, c] = ear.map(|(_, place)| place);
        let is_inside = |&(_, point): &(u32, Flat)| {
            ![a, b, c].contains(&point)
                && [[a, b], [b, c], [c, a]].iter().all(|&[from, to]| turn([from, to, point]) >= 0.0)
        };
        at = (at + 1) % ring.len();
        misses += 1;
        if turn([a, b, c]) > 0.0 && !ring.iter().any(is_inside) {
            triangles.push(ear.map(|(index, _)| index));
            ring.remove(at);
            misses = 0;
        }
    }
    // What is left is convex, or crosses itself and has no right answer.
    triangles.extend(ring[1..].windows(2).map(|side| [ring[0].0, side[0].0, side[1].0]));
}

/// The corners as seen along the axis nearest to the face's normal, so that they turn left.
fn flatten(vertices: &[[f32; 3]], face: &[u32]) -> Vec<(u32, Flat)> {
    let seen = |axis: usize, index: u32| {
        [1, 2].map(|step| f64::from(vertices[index as usize][(axis + step) % 3]))
    };
    let area = |axis| {
        let fan = face.windows(2).map(|side| [face[0], side[0], side[1]].map(|it| seen(axis, it)));
        fan.fold(0.0, |sum, corners| sum + turn(corners))
    };
    let areas = [0, 1, 2].map(area);
    let axis =
        (1..3).fold(0, |best, it| if areas[it].abs() > areas[best].abs() { it } else { best });
    let mirror = |[u, v]: Flat| if areas[axis] < 0.0 { [v, u] } else { [u, v] };
    face.iter().map(|&index| (index, mirror(seen(axis, index)))).collect()
}

/// Twice a triangle's area: above zero when it turns left.
fn turn([a, b, c]: [Flat; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
