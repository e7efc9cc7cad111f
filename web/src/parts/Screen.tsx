/** The board and its console, which together fill the first screen. */

import { useMemo, useState } from "preact/hooks";
import { useRoom } from "../board/frame";
import { Geometry } from "../board/geometry";
import { GridBoard } from "../board/GridBoard";
import { Picture } from "../board/Picture";
import type { Hands } from "../board/pointer";
import { goalScene, type Scene } from "../board/scene";
import { WiringBoard } from "../board/WiringBoard";
import { asDrawn } from "../model/cells";
import { isWiring, type Run } from "../model/types";
import { Console, type ConsoleProps } from "./Console";

/** Widths of a cell in CSS pixels: the most, when zoomed in, and the least that needs no zoom. */
const LARGEST = 104;
const ZOOMED = 44;
const TAPPABLE = 36;
const GOAL_SIDE = 76;

interface ScreenProps extends ConsoleProps, Hands {
  scene: Scene;
  /** A press of a wiring's lever. */
  onPress?: (press: Run) => void;
}

/** What a tap does, and what the console holds. */
export type Mode = Omit<ScreenProps, "session" | "scene">;

export function Screen({ scene: given, onTap, onDrag, onPress, instruction, ...rest }: ScreenProps) {
  const scene = useMemo(() => ({ ...given, puzzle: asDrawn(given.puzzle) }), [given]);
  const { puzzle } = scene;
  const geometry = useMemo(() => (isWiring(puzzle) ? undefined : new Geometry(puzzle)), [puzzle]);
  const goal = useMemo(() => !isWiring(puzzle) && Array.isArray(puzzle.goal) && goalScene(puzzle), [puzzle]);
  const [frame, room] = useRoom();
  const fitted = geometry ? Math.min(LARGEST, room.width / geometry.width, room.height / geometry.height) : 0;
  const [wantsZoom, setWantsZoom] = useState(false);
  const mayZoom = fitted > 0 && fitted < TAPPABLE;
  // Whole device pixels keep the cells crisp, where that costs little room.
  const crisp = fitted < 6 ? fitted : Math.floor(fitted * devicePixelRatio) / devicePixelRatio;
  const isZoomed = mayZoom && wantsZoom;

  return (
    <div class="screen">
      <div class="plate stage">
        <div class={`edges wrap-${isWiring(puzzle) ? "none" : puzzle.wrap}`}>
          <div ref={frame} class={isZoomed ? "frame" : undefined}>
            {isWiring(puzzle) ? (
              <WiringBoard scene={scene} wiring={puzzle} onPress={onPress} />
            ) : (
              <GridBoard
                {...{ scene, onTap, onDrag }}
                geometry={geometry!}
                pitch={isZoomed ? ZOOMED : crisp}
              />
            )}
          </div>
        </div>
        {goal && (
          <figure class="goal">
            <figcaption>Goal</figcaption>
            <Picture scene={goal} side={GOAL_SIDE} />
          </figure>
        )}
      </div>
      <Console
        {...rest}
        instruction={
          <>
            {instruction}
            {mayZoom && (
              <button aria-pressed={isZoomed} onClick={() => setWantsZoom(!wantsZoom)}>
                Zoom
              </button>
            )}
          </>
        }
      />
    </div>
  );
}
