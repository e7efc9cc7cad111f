import { reshape, withGoal, withStates } from "../model/edit";
import { sizeOf } from "../model/lights";
import { isWiring, type Grid } from "../model/types";
import { capital, goalName } from "../model/words";
import type { Session } from "../session";
import { Choice, Counter, TextInput } from "./fields";

/** As in web/wasm, which refuses more. */
const SIDE = 200;
const SOME_STENCIL = "010/101/010";

export const RULES = [
  ["cross", "Cross"],
  ["diagonal", "Diagonal"],
  ["king", "King"],
  ["knight", "Knight"],
  ["rowcol", "Row and column"],
  ["hex", "Hex"],
];

const WRAPS = [
  ["none", "None"],
  ["horizontal", "Left to right"],
  ["vertical", "Top to bottom"],
  ["both", "Both (torus)"],
];

export function Settings({ session }: { session: Session }) {
  const { puzzle, change } = session;
  const states = Array.from({ length: puzzle.states }, (_, state) => [
    `${state}`,
    capital(goalName(puzzle, state)),
  ]);
  return (
    <section class="card">
      <h2>Puzzle</h2>
      <div class="fields">
        {!isWiring(puzzle) && <GridSettings grid={puzzle} change={change} />}
        <Counter
          label="States"
          value={puzzle.states}
          min={2}
          max={255}
          onChange={(states) => change(withStates(puzzle, states))}
        />
        <Choice
          label="Goal"
          value={Array.isArray(puzzle.goal) ? "pattern" : String(puzzle.goal)}
          options={[...states, ["same", "All the same"], ["pattern", "A pattern"]]}
          onChange={(goal) => change(withGoal(puzzle, goal))}
        />
      </div>
    </section>
  );
}

function GridSettings({ grid, change }: { grid: Grid; change: Session["change"] }) {
  const { rows, cols } = sizeOf(grid);
  const isStencil = !RULES.some(([rule]) => rule === grid.rule);
  const setRule = (rule: string) => change(reshape(grid, { rule }));
  return (
    <>
      <Counter
        label="Rows"
        value={rows}
        min={1}
        max={SIDE}
        onChange={(rows) => change(reshape(grid, { rows }))}
      />
      <Counter
        label="Columns"
        value={cols}
        min={1}
        max={SIDE}
        onChange={(cols) => change(reshape(grid, { cols }))}
      />
      <Choice
        label="Rule"
        value={isStencil ? SOME_STENCIL : grid.rule}
        options={[...RULES, [SOME_STENCIL, "Stencil"]]}
        onChange={setRule}
      />
      <Choice
        label="Wrap"
        value={grid.wrap}
        options={grid.rule === "hex" ? WRAPS.slice(0, 1) : WRAPS}
        onChange={(wrap) => change({ ...grid, wrap })}
      />
      {isStencil && (
        <label class="field wide">
          <span>Stencil: rows of steps, centred on the press</span>
          <TextInput label="Stencil" value={grid.rule} onChange={setRule} />
        </label>
      )}
    </>
  );
}
