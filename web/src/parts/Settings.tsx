/** A grid's size and rules. A wiring has an editor of its own. */

import { cubeLike, reshape, withGoal, withStates } from "../model/edit";
import { lightsOf, sizeOf } from "../model/lights";
import { commonDial } from "../model/states";
import { isWiring, type Grid } from "../model/types";
import { RULES, WRAPS } from "../model/words";
import type { Session } from "../session/session";
import { Card } from "./Card";
import { Choice, Counter, TextInput, Tick } from "./fields";

/** As in web/wasm, which refuses more. */
export const MAX_SIDE = 200;
export const MAX_STATES = 255;
const SOME_STENCIL = "010/101/010";
const SOME_CUBE_SIDE = 3;

interface Props {
  grid: Grid;
  change: (draft: object) => void;
}

export function Settings({ session: { game, change } }: { session: Session }) {
  const grid = game.puzzle;
  if (isWiring(grid)) return null;
  const flag = (label: string, key: "both_ways" | "walls" | "lit_only") => (
    <Tick label={label} value={!!grid[key]} onChange={(isSet) => change({ ...grid, [key]: isSet })} />
  );
  return (
    <Card title="Size and settings">
      <div class="fields">
        <Size {...{ grid, change }} />
        <Rule {...{ grid, change }} />
        <Lights {...{ grid, change }} />
      </div>
      <div>
        {flag("Buttons also move back", "both_ways")}
        {flag("States stop at their ends", "walls")}
        {flag("Only lit buttons can be pressed", "lit_only")}
      </div>
    </Card>
  );
}

function Size({ grid, change }: Props) {
  if (grid.wrap === "cube") {
    const side = Math.round(Math.sqrt(lightsOf(grid).filter(({ hole }) => !hole).length / 6));
    return (
      <Counter
        label="Side of a face"
        value={side}
        min={1}
        max={MAX_SIDE / 4}
        onChange={(side) => change(cubeLike(grid, side))}
      />
    );
  }
  const size = sizeOf(grid);
  const counter = (label: string, key: keyof typeof size) => (
    <Counter
      label={label}
      value={size[key]}
      min={1}
      max={MAX_SIDE}
      onChange={(count) => change(reshape(grid, { [key]: count }))}
    />
  );
  return (
    <>
      {counter("Rows", "rows")}
      {counter("Columns", "cols")}
      {grid.rule !== "hex" && counter("Layers", "layers")}
    </>
  );
}

function Rule({ grid, change }: Props) {
  const isStencil = !(grid.rule in RULES);
  const setRule = (rule: string) => change(reshape(grid, { rule }));
  const wraps = Object.entries(WRAPS).map(([wrap, [name]]) => [wrap, name]);
  return (
    <>
      <Choice
        label="Rule"
        value={isStencil ? SOME_STENCIL : grid.rule}
        options={[...Object.entries(RULES), [SOME_STENCIL, "Stencil"]]}
        onChange={setRule}
      />
      <Choice
        label="Wrap"
        value={grid.wrap}
        options={grid.rule === "hex" ? wraps.slice(0, 1) : wraps}
        onChange={(wrap) => change(wrap === "cube" ? cubeLike(grid, SOME_CUBE_SIDE) : { ...grid, wrap })}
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

function Lights({ grid, change }: Props) {
  const dial = commonDial(grid)!;
  const { target } = lightsOf(grid)[0];
  const states = (dial.places ?? [...new Set([dial.off, target])]).map((place) => [
    `${place}`,
    `All ${dial.label(place)}`,
  ]);
  return (
    <>
      {dial.count <= MAX_STATES && (
        <Counter
          label="States"
          value={dial.count}
          min={2}
          max={MAX_STATES}
          onChange={(states) => change(withStates(grid, states))}
        />
      )}
      <Choice
        label="Goal"
        value={Array.isArray(grid.goal) ? "pattern" : grid.goal === "same" ? "same" : `${target}`}
        options={[...states, ["same", "All the same"], ["pattern", "A pattern"]]}
        onChange={(goal) => change(withGoal(grid, goal))}
      />
    </>
  );
}
