import { useMemo } from "preact/hooks";
import { Picture } from "../board/Picture";
import { lightsOf } from "../model/lights";
import type { Puzzle } from "../model/types";

/** The pattern to reach, where the goal is one. */
export function GoalCard({ puzzle }: { puzzle: Puzzle }) {
  const scene = useMemo(() => ({ puzzle, states: lightsOf(puzzle).map((light) => light.target) }), [puzzle]);
  if (!Array.isArray(puzzle.goal)) return null;
  return (
    <figure class="card">
      <figcaption>Pattern to reach</figcaption>
      <Picture scene={scene} />
    </figure>
  );
}
