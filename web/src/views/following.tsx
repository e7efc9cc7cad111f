/** The screen while an answer is followed. A tap makes a marked press, and never changes the puzzle. */

import { sceneWith, type Scene } from "../board/scene";
import type { Fix } from "../model/fixes";
import { isOrdered, pressesIn, withShorter, type Route } from "../model/game";
import { lightsOf } from "../model/lights";
import type { Puzzle, Run } from "../model/types";
import { verdictOf } from "../model/verdict";
import { grouped, runWords } from "../model/words";
import { Instruction } from "../parts/Console";
import { Action } from "../parts/fields";
import type { Mode } from "../parts/Screen";
import type { Session } from "../session/session";
import { ModeControls } from "./editing";

/** The position, with what is left of the answer marked on it. */
export function followedScene(position: Puzzle, route?: Route): Scene {
  if (route?.answer.status === "impossible")
    return { puzzle: position, weights: route.answer.weights ?? undefined };
  // Where the order matters, only the next press may be made.
  return sceneWith(position, route?.ahead.slice(0, isOrdered(position) ? 1 : undefined) ?? []);
}

export function following(session: Session, scene: Scene, fixes: Fix[]): Mode {
  const { game, route, search } = session;
  const { puzzle, moves } = game;
  const { shorter, ahead = [] } = route ?? {};
  const markAt = (button: number) => Math.sign(scene.presses?.[button] ?? 0);
  const edit = () => session.setBrush("state");

  function press(press: Run) {
    if (markAt(press[0]) === press[1]) return session.move(press);
    session.tell(
      moves.length
        ? {
            text: "That press is not marked.",
            action: { label: "Make it anyway", run: () => session.move(press) },
          }
        : {
            text: "To set the lights as in your game, edit the puzzle.",
            action: { label: "Edit it", run: edit },
          },
    );
  }

  const fix = fixes.find(({ cause }) => cause === "setting");
  return {
    onTap: (cell) => lightsOf(puzzle)[cell].hole || press([cell, markAt(cell) || 1]),
    onPress: press,
    verdict: verdictOf(puzzle, route, search, pressesIn(moves.slice(0, route?.from))),
    offer: route &&
      shorter && {
        label: "Start over",
        run: () => session.replace(withShorter(game, route)),
      },
    instruction: (
      <>
        <Instruction>{instruction(session, fix)}</Instruction>
        {fix && <button onClick={() => session.change(fix.puzzle)}>Try it</button>}
      </>
    ),
    controls: (
      <>
        <ModeControls session={session} />
        <Action run={moves.length > 0 && (() => session.setMoves(moves.slice(0, -1)))}>Back</Action>
        <Action class="primary wide" run={ahead.length > 0 && (() => session.move(ahead[0]))}>
          Next
        </Action>
      </>
    ),
  };
}

function instruction({ game, route, first }: Session, fix?: Fix) {
  if (!route) return "";
  const { answer, ahead } = route;
  if (answer.status === "impossible") {
    if (first?.answer.status !== "impossible") return "Go Back to an earlier position.";
    return fix
      ? `Check the lights, or try ${fix.words}.`
      : "Check the lights and the settings against your game.";
  }
  if (!ahead.length)
    return game.moves.length ? <b>Done. The goal is reached.</b> : "Choose Edit to set the lights.";
  const steps = answer.runs.length;
  return (
    <>
      <span class="muted">
        {grouped(steps - ahead.length + 1)} of {grouped(steps)}:
      </span>{" "}
      <b>{runWords(game.puzzle, ahead[0])}</b>
    </>
  );
}
