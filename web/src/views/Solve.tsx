/** Solve has two modes, so that no tap means two things: following the answer, and editing the puzzle. */

import { isWiring } from "../model/types";
import { Causes, useFixes } from "../parts/Causes";
import { Key } from "../parts/Key";
import { PressList } from "../parts/PressList";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import type { Session } from "../session/session";
import { editing, WiringScreen } from "./editing";
import { following } from "./following";

export function Solve({ session }: { session: Session }) {
  const { game, brush, route } = session;
  const fixes = useFixes(session);
  const answer = brush ? undefined : route?.answer;
  return (
    <>
      {brush && isWiring(game.puzzle) ? (
        <WiringScreen session={session} wiring={game.puzzle} />
      ) : (
        <Screen session={session} {...(brush ? editing(session, brush) : following(session, fixes))} />
      )}
      <div class="cards">
        {!brush && <Causes session={session} fixes={fixes} />}
        {route && answer && answer.status !== "impossible" && answer.count > 0 && (
          <PressList {...{ session, route, answer }} />
        )}
        <Settings session={session} />
        <Key puzzle={game.puzzle} />
      </div>
    </>
  );
}
