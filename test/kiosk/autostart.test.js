import { expect, test } from "vitest";
import { autostartFile } from "../../src/kiosk/node/autostart.ts";

const job = {
  command: ["/opt/my node/node", "show", '100% "art" & $HOME <é>', "drop\\"],
  folder: "/home/a b/50%",
  environment: { SOMSCAPE_BROWSER: "/opt/a b" },
};

test.each([
  ["systemd", String.raw`ExecStart="/opt/my node/node" "show" "100%% \"art\" & $$HOME <é>" "drop\\"`],
  ["systemd", "WorkingDirectory=/home/a b/50%%/\n"],
  ["systemd", 'Environment="SOMSCAPE_BROWSER=/opt/a b"\n'],
  ["launchd", "<string>100% &quot;art&quot; &amp; $HOME &lt;é&gt;</string>"],
  ["windows", String.raw`"/opt/my node/node" "show" "100%% ""art"" & $HOME <é>" "drop\\" && exit /b`],
  ["windows", 'pushd "/home/a b/50%%" || goto wait\r\n'],
])("the file for %s quotes in its own way: %s", (system, line) =>
  expect(autostartFile(system, job)).toContain(line),
);

test("a line break cannot add a line to the file", () => {
  expect(() => autostartFile("systemd", { ...job, folder: "/a\nExecStartPre=b" })).toThrow(/line break/);
});

test.each([
  ["/opt/homebrew/Cellar/node/24.1.0_1/bin/node", "/opt/homebrew/opt/node/bin/node"],
  ["/usr/local/Cellar/node@22/22.16.0/bin/node", "/usr/local/opt/node@22/bin/node"],
  ["/snap/node/10245/bin/node", "/snap/node/current/bin/node"],
])("%s is named by the link that outlasts an upgrade", (node, link) =>
  expect(autostartFile("launchd", { ...job, command: [node] })).toContain(`<string>${link}</string>`),
);
