/** The two dialogs that start a puzzle from nothing, or from an example. */

import { useState } from "preact/hooks";
import { sizeOf } from "../model/lights";
import { BOARDS, WIRINGS } from "../model/presets";
import { isWiring, type Puzzle } from "../model/types";
import { Counter } from "../parts/fields";
import { Modal } from "../parts/Modal";
import { MAX_SIDE, MAX_STATES } from "../parts/Settings";
import { blankWiring } from "./sheet";

interface Props {
  onBlank: (draft: object) => void;
  onExample: (draft: object) => void;
  onClose: () => void;
}

export function BoardDialog({ current, onBlank, onExample, onClose }: Props & { current: Puzzle }) {
  const [board, setBoard] = useState({
    ...(isWiring(current) ? { rows: 5, cols: 5 } : sizeOf(current)),
    states: 2,
  });
  const counter = (label: string, key: keyof typeof board, min: number, max: number) => (
    <Counter
      {...{ label, min, max }}
      value={board[key]}
      onChange={(value) => setBoard({ ...board, [key]: value })}
    />
  );
  const onSubmit = () => onBlank({ size: [board.rows, board.cols], states: board.states });
  return (
    <Modal
      title="A new board"
      actions={<Actions label="Set its lights" onClose={onClose} />}
      {...{ onSubmit, onClose }}
    >
      <div class="fields">
        {counter("Rows", "rows", 1, MAX_SIDE)}
        {counter("Columns", "cols", 1, MAX_SIDE)}
        {counter("States or colours", "states", 2, MAX_STATES)}
      </div>
      <p class="muted">Other rules, shapes and goals are under the board, in Size and settings.</p>
      <Examples examples={BOARDS} onExample={onExample} />
    </Modal>
  );
}

export function DialsDialog({ onBlank, onExample, onClose }: Props) {
  return (
    <Modal
      title="Dials and levers"
      actions={<Actions label="Enter mine" onClose={onClose} />}
      onSubmit={() => onBlank(blankWiring())}
      onClose={onClose}
    >
      <p>
        For statues, rings, lamps and locks, where each lever moves several things. Fill in a table, or try
        each lever in your game and say what you see.
      </p>
      <Examples examples={WIRINGS} onExample={onExample} />
    </Modal>
  );
}

function Actions({ label, onClose }: { label: string; onClose: () => void }) {
  return (
    <>
      <button type="button" onClick={onClose}>
        Cancel
      </button>
      <button class="primary">{label}</button>
    </>
  );
}

function Examples({ examples, onExample }: Pick<Props, "onExample"> & { examples: Record<string, object> }) {
  return (
    <>
      <h3>Or try an example</h3>
      <div class="choices">
        {Object.entries(examples).map(([name, puzzle]) => (
          <button key={name} type="button" onClick={() => onExample(puzzle)}>
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
