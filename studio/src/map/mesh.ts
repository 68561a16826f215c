import type { Ground, Place } from "./ground";

type Corner = [x: number, y: number, z: number];

export interface MeshPicture {
  kind: "mesh";
  /** Convex, turning from +X towards +Z. Each side has the index of the polygon beyond it. */
  polygons: { corners: Corner[]; neighbours: (number | null)[] }[];
}

interface Polygon {
  sides: { from: Corner; to: Corner; beyond: number | null }[];
  low: number;
  high: number;
  /** The mean of its corners' heights. */
  middle: number;
}

/** The colours span at least this many metres, so that a bumpy floor keeps one colour. */
const LEAST_RISE = 3;
/** Ground this many metres above someone's feet is another floor. */
const STOREY = 1.5;
/** Places are recorded to the centimetre, so they may be this far off their polygon. */
const SLACK = 0.02;

/** `part` runs from 0, the lowest ground, to 1. */
export function heightColour(part: number): string {
  return `hsl(${225 - 150 * part} 28% ${20 + 16 * part}%)`;
}

export function mesh(picture: MeshPicture): Ground {
  const polygons = picture.polygons.map(({ corners, neighbours }): Polygon => {
    const heights = corners.map(([, y]) => y);
    return {
      sides: corners.map((from, at) => ({
        from,
        to: corners[(at + 1) % corners.length] ?? from,
        beyond: neighbours[at] ?? null,
      })),
      low: Math.min(...heights),
      high: Math.max(...heights),
      middle: heights.reduce((sum, y) => sum + y) / heights.length,
    };
  });
  const upwards = [...polygons].sort((a, b) => a.middle - b.middle);
  const corners = picture.polygons.flatMap((polygon) => polygon.corners);
  const span = (axis: 0 | 1 | 2): [number, number] => [
    corners.reduce((least, corner) => Math.min(least, corner[axis]), Infinity),
    corners.reduce((most, corner) => Math.max(most, corner[axis]), -Infinity),
  ];
  const [[left, right], [low, high], [top, bottom]] = [span(0), span(1), span(2)];

  // A figure's cone asks many times about one place.
  const stacks = new WeakMap<Place, Polygon[]>();
  const stackAt = (place: Place) => {
    const stack = stacks.get(place) ?? polygons.filter((polygon) => holds(polygon, place));
    stacks.set(place, stack);
    return stack.sort((a, b) => gap(a, place) - gap(b, place));
  };

  return {
    bounds: { x: left, z: top, width: right - left, depth: bottom - top },
    heights: high - low >= LEAST_RISE / 2 ? [low, high] : undefined,

    paint(context, scale, ceiling) {
      const shown = upwards.filter((polygon) => polygon.low <= ceiling);
      const walls = (polygon: Polygon, colour: string) => {
        context.beginPath();
        for (const { from, to } of polygon.sides.filter((side) => side.beyond === null)) {
          context.moveTo(from[0], from[2]);
          context.lineTo(to[0], to[2]);
        }
        context.strokeStyle = colour;
        context.stroke();
      };
      context.lineWidth = 1 / scale;
      context.lineJoin = "round";
      for (const polygon of shown) {
        const part = (polygon.middle - low) / Math.max(high - low, LEAST_RISE);
        context.fillStyle = context.strokeStyle = heightColour(part);
        context.beginPath();
        for (const { from } of polygon.sides) context.lineTo(from[0], from[2]);
        context.closePath();
        context.fill();
        // Without it, smoothed edges leave a seam between neighbours.
        context.stroke();
        walls(polygon, "#8b96a8");
      }
      for (const polygon of shown) walls(polygon, "#c4ccda30");
    },

    covers: (place, ceiling) =>
      stackAt(place)
        .slice(1)
        .some((polygon) => polygon.low <= ceiling && polygon.middle > place.y + STOREY),

    reach(place, heading, range) {
      const [dx, dz] = [Math.sin(heading), Math.cos(heading)];
      let [polygon, distance] = [stackAt(place)[0], 0];
      for (let steps = polygons.length; polygon && distance < range && steps > 0; steps--) {
        let beyond: number | null = null;
        distance = Infinity;
        for (const side of polygon.sides) {
          const { from, to } = side;
          const leaving = (to[2] - from[2]) * dx - (to[0] - from[0]) * dz;
          if (leaving <= 0) continue;
          // Of sides that are in line, the ray leaves by the one whose ends lie either side of it.
          const aside = ([x, , z]: Corner) => dx * (z - place.z) - dz * (x - place.x);
          if (aside(from) * aside(to) > 0) continue;
          [distance, beyond] = [inward(side, place) / leaving, side.beyond];
        }
        if (distance === Infinity) return 0;
        polygon = beyond === null ? undefined : polygons[beyond];
      }
      return Math.min(Math.max(distance, 0), range);
    },
  };
}

/** How far a place is on the inner side of a side, times the side's length. */
function inward({ from, to }: { from: Corner; to: Corner }, { x, z }: Place): number {
  return (to[0] - from[0]) * (z - from[2]) - (to[2] - from[2]) * (x - from[0]);
}

function holds(polygon: Polygon, place: Place): boolean {
  return polygon.sides.every((side) => {
    const length = Math.abs(side.to[0] - side.from[0]) + Math.abs(side.to[2] - side.from[2]);
    return inward(side, place) >= -SLACK * length;
  });
}

function gap({ low, high }: Polygon, { y }: Place): number {
  return Math.max(low - y, y - high, 0);
}
