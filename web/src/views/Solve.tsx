import { useMemo, useState } from "preact/hooks";
import { GridBoard } from "../board/GridBoard";
import type { Scene } from "../board/scene";
import { WiringBoard } from "../board/WiringBoard";
import { solving, useJob } from "../engine/job";
import { useLevelMaker } from "../engine/level";
import { after } from "../engine/library";
import { changeLights, paint, type Brush } from "../model/edit";
import { canPress, lightsOf } from "../model/lights";
import { isWiring, type Answer, type Puzzle } from "../model/types";
import { Action } from "../parts/fields";
import { GoalCard } from "../parts/GoalCard";
import { Settings } from "../parts/Settings";
import { Stepper } from "../parts/Stepper";
import { Verdict } from "../parts/Verdict";
import { WiringTable } from "../parts/WiringTable";
import { Working } from "../parts/Working";
import type { Session } from "../session";

type Tool = Brush | "press";

/** Each tool's name, and what it does. */
const TOOLS: Record<Tool, string[]> = {
  state: ["Lights", "Tap or drag to match your board. Rings mark the buttons to press, in any order."],
  press: ["Press", "Tap to press a button, as in the game. Rings mark the ones to press, in any order."],
  hole: ["Holes", "Tap or drag to cut holes, or to fill them."],
  locked: ["Locks", "Tap or drag to lock buttons that may not be pressed."],
  ignored: ["Any", "Tap or drag to mark lights that may end in any state."],
  target: ["Goal", "This is the pattern to reach. Tap or drag to change it."],
};

export function Solve({ session }: { session: Session }) {
  const { puzzle, change } = session;
  const job = useJob(useMemo(() => solving(puzzle), [puzzle]));
  const maker = useLevelMaker(puzzle, change);
  const answer = job.result;

  const tools = (Object.keys(TOOLS) as Tool[]).filter(
    (tool) => tool !== "target" || Array.isArray(puzzle.goal),
  );
  const [chosen, setTool] = useState<Tool>("state");
  const tool = tools.includes(chosen) && !isWiring(puzzle) ? chosen : "state";

  // A place among one answer's presses means nothing among another's.
  const presses = answer?.status === "impossible" ? undefined : answer?.presses;
  const [step, setStep] = useState<{ presses?: number[]; made: number }>();
  const made = presses && step?.presses === presses ? step.made : undefined;
  const order = useMemo(
    () => presses?.flatMap((times, at) => Array<number>(times).fill(at)) ?? [],
    [presses],
  );
  const scene = useMemo(
    () =>
      tool === "target"
        ? { puzzle, states: lightsOf(puzzle).map((light) => light.target) }
        : sceneOf(puzzle, answer, order, made),
    [puzzle, tool, answer, order, made],
  );

  // An edit applies to the board as it is shown, also part way through the presses.
  const shown = scene.puzzle;
  const press = (button: number) => canPress(shown, button) && change(after(shown, [button]));
  const tap = (cell: number, digit?: number) =>
    tool === "press" ? press(cell) : change(paint(shown, tool, [cell], digit));
  const drag = (brush: Brush) => (cells: number[]) =>
    change(paint(shown, brush, cells), { continues: cells.length > 1 });
  const fill = (state: number) =>
    change(changeLights(puzzle, () => ({ [tool === "target" ? tool : "state"]: state })));

  return (
    <div class="workspace">
      <div class="stage">
        {isWiring(shown) ? (
          <WiringBoard scene={scene} wiring={shown} onLight={tap} onButton={press} />
        ) : (
          <>
            <div class="segments" role="group" aria-label="What a tap changes">
              {tools.map((name) => (
                <button key={name} aria-pressed={name === tool} onClick={() => setTool(name)}>
                  {TOOLS[name][0]}
                </button>
              ))}
            </div>
            <GridBoard
              scene={scene}
              grid={shown}
              onTap={tap}
              onDrag={tool === "press" ? undefined : drag(tool)}
            />
          </>
        )}
        <div class="row centre">
          <button onClick={() => fill(0)}>Clear</button>
          <button onClick={() => fill(1)}>All on</button>
          <button onClick={() => maker.make()}>Random</button>
          <Action run={session.undo}>Undo</Action>
        </div>
        <Working job={maker.job} />
        <p class="muted help">
          {isWiring(puzzle)
            ? "Tap a light to set it, or a button to press it. A badge says how often to press."
            : TOOLS[tool][1]}
        </p>
      </div>
      <div class="side">
        <section class="card answer">
          <Verdict puzzle={puzzle} job={job} />
          {order.length > 0 && (
            <Stepper
              puzzle={puzzle}
              order={order}
              made={made ?? 0}
              onChange={(made) => setStep({ presses, made })}
            />
          )}
        </section>
        <Settings session={session} />
        <GoalCard puzzle={puzzle} />
      </div>
      {isWiring(puzzle) && <WiringTable wiring={puzzle} change={change} />}
    </div>
  );
}

/** The board after the first `made` presses of `order`, with the rest marked. */
function sceneOf(puzzle: Puzzle, answer: Answer | undefined, order: number[], made?: number): Scene {
  if (answer?.status === "impossible") return { puzzle, weights: answer.certificate };
  if (!answer || made === undefined) return { puzzle, presses: answer?.presses };
  const [done, presses] = [order.slice(0, made), [...answer.presses]];
  for (const button of done) presses[button]--;
  return { puzzle: after(puzzle, done), presses, next: order[made] };
}
