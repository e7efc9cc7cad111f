/** Solve has two modes, so that no tap means two things: following the answer, and editing the puzzle. */

import { useMemo } from "preact/hooks";
import { goalScene } from "../board/scene";
import { asDrawn } from "../model/cells";
import { isWiring } from "../model/types";
import { Causes, useFixes } from "../parts/Causes";
import { Key } from "../parts/Key";
import { PressList } from "../parts/PressList";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import type { Session } from "../session/session";
import { brushesFor, editing, WiringScreen } from "./editing";
import { followedScene, following } from "./following";

export function Solve({ session }: { session: Session }) {
  const { game, position, route } = session;
  const { puzzle } = game;
  const brush = session.brush && (brushesFor(puzzle).includes(session.brush) ? session.brush : "state");
  // A search reports its progress often, and a large board must not be gone over each time.
  const scene = useMemo(
    () => (!brush ? followedScene(position, route) : brush === "target" ? goalScene(puzzle) : { puzzle }),
    [brush, puzzle, position, route],
  );
  const fixes = useFixes(session);
  const answer = brush ? undefined : route?.answer;
  return (
    <>
      {brush && isWiring(puzzle) && isWiring(asDrawn(puzzle)) ? (
        <WiringScreen session={session} wiring={puzzle} />
      ) : (
        <Screen
          session={session}
          scene={scene}
          {...(brush ? editing(session, brush) : following(session, scene, fixes))}
        />
      )}
      <div class="cards">
        {!brush && <Causes session={session} fixes={fixes} />}
        {route && answer && answer.status !== "impossible" && answer.count > 0 && (
          <PressList {...{ session, route, answer }} />
        )}
        <Settings session={session} />
        {!(brush && isWiring(puzzle)) && <Key puzzle={puzzle} />}
      </div>
    </>
  );
}
