import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { startHandrail } from "../support/handrail.ts";
import { PASSWORD } from "../support/team.ts";
import { ConsolePage } from "./console-page.ts";
import { accessibilityFaults, usePages } from "./pages.ts";

describeInBrowser("staff accounts", () => {
  const newPage = usePages();

  test("an owner invites an agent, who joins on a phone, makes a token and is deactivated", async ({
    onTestFinished,
  }) => {
    const handrail = await startHandrail({ demo: true });
    onTestFinished(() => handrail.close());
    const owner = new ConsolePage(await newPage());
    await owner.page.goto(handrail.consoleLink());
    await owner.goTo("Team");
    await owner.press("Invite a member");
    await owner.field("Name").fill("Sample Agent");
    await owner.field("Email").fill("agent@example.com");
    await owner.field("Up to an amount").check();
    await owner.field("Limit in USD").fill("50");
    await owner.press("Invite");
    const link = await owner.dialog.getByText("/console/link#").innerText();
    await owner.press("Done");
    await owner.text("50.00 USD").waitFor();
    expect(await accessibilityFaults(owner.page)).toEqual([]);

    const agent = new ConsolePage(await newPage({ viewport: { width: 360, height: 740 }, colorScheme: "dark" }));
    await agent.page.goto(link);
    await agent.field("Password").fill(PASSWORD);
    await agent.press("Save and sign in");
    await agent.page.waitForURL("**/console");
    await agent.page.goto(`${handrail.url}/console/account`);
    await agent.field("Token name").fill("Sample export");
    await agent.press("Make a token");
    await agent.dialog.getByText("handrail_").waitFor();
    await agent.press("Done");
    await agent.button("Revoke Sample export").waitFor();
    expect(await accessibilityFaults(agent.page)).toEqual([]);

    await owner.press("Edit Sample Agent");
    await owner.press("Deactivate");
    await owner.heading("Deactivate Sample Agent?").waitFor();
    await owner.press("Deactivate");
    await owner.dialog.waitFor({ state: "detached" });
    await owner.goTo("Audit log");
    await owner.text("Staff deactivated").waitFor();
    expect(await accessibilityFaults(owner.page)).toEqual([]);
    await agent.page.reload();
    await agent.heading("Sign in").waitFor();
  });
});
