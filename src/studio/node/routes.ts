import { importRoutes, segmentRoutes } from "../../server/clips/routes.ts";
import type { Place } from "../../server/folder/find.ts";
import { Folder, EMPTY_FOLDER } from "../../server/folder/folder.ts";
import { folderRoutes, watchedRoutes } from "../../server/folder/routes.ts";
import type { Route } from "../../server/server.ts";
import { originalRoutes } from "../../server/work/originals.ts";
import type { ViewRelay } from "../../server/views/relay.ts";
import { workRoutes } from "../../server/work/routes.ts";
import type { WorkFolder } from "../../server/work/work-folder.ts";
import { encoderRoutes } from "./encoder.ts";

/** All that the studio's server adds to the built pages: a work folder, and the artist's folder if there is one. */
export function studioRoutes(work: WorkFolder, place?: Place, relay?: ViewRelay): Record<string, Route> {
  const listed = { work: work.root, views: relay && true };
  const folder = place && new Folder(place);
  return {
    ...relay?.routes,
    ...segmentRoutes(),
    ...importRoutes(async (key) => (await folder?.look())?.media.find(({ id }) => id === key)?.path),
    ...(folder ? watchedRoutes(folder, listed) : folderRoutes(() => EMPTY_FOLDER, listed)),
    ...workRoutes(work),
    ...originalRoutes(),
    ...encoderRoutes(work),
  };
}
