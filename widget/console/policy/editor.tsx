import type { ComponentType, VNode } from "preact";
import type { Issue } from "../../../schema/result.ts";
import { queryValue } from "../core/address.ts";
import type { Submission } from "../core/submission.ts";
import { holdsRole } from "../team/rights.ts";
import { belongsTo, Form, FormError } from "../ui/form.tsx";
import { Notice } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { useCheck } from "./check.ts";
import type { SectionProps } from "./draft.ts";
import { useTypedYaml } from "./drafts/typed-yaml.ts";
import { fieldLabel } from "./field-label.ts";
import { ActionsSection } from "./sections/actions-section.tsx";
import { AssistantSection } from "./sections/assistant-section.tsx";
import { EscalationSection } from "./sections/escalation-section.tsx";
import { HoursSection } from "./sections/hours-section.tsx";
import { LimitsSection } from "./sections/limits-section.tsx";
import { MailSection } from "./sections/mail-section.tsx";
import { ModeSection } from "./sections/mode-section.tsx";
import { OwnActionsSection } from "./sections/own-actions-section.tsx";
import { ReturnsSection } from "./sections/returns-section.tsx";
import { RulesSection } from "./sections/rules-section.tsx";
import { SpecialistsSection } from "./sections/specialists-section.tsx";
import { WidgetSection } from "./sections/widget-section.tsx";
import { WindowSection } from "./sections/window-section.tsx";
import { YamlSection } from "./sections/yaml-section.tsx";
import { WarningList, WarningsContext } from "./warnings.tsx";
import { PlainWords } from "./words/plain-words.tsx";
import "./editor.css";

interface Tab {
  title: string;
  /** The top-level settings that it edits. */
  keys: (keyof SectionProps["draft"])[];
  sections: ComponentType<SectionProps>[];
  /** The policy in plain words stands beside it. */
  readsBack?: true;
}

const YAML_TAB: Tab = { title: "YAML", keys: [], sections: [YamlSection] };

const TABS: [Tab, ...Tab[]] = [
  {
    title: "Refunds",
    keys: ["mode", "timezone", "refunds"],
    sections: [ModeSection, WindowSection, RulesSection, LimitsSection],
    readsBack: true,
  },
  {
    title: "Actions",
    keys: ["actions", "maxPerCustomer", "storeCredit", "goodwill", "priceAdjustment"],
    sections: [ActionsSection, OwnActionsSection],
    readsBack: true,
  },
  { title: "Returns", keys: ["returns"], sections: [ReturnsSection], readsBack: true },
  { title: "Escalation", keys: ["escalation", "staffLanguage"], sections: [EscalationSection] },
  { title: "Hours", keys: ["hours", "responseMinutes"], sections: [HoursSection] },
  { title: "Assistant", keys: ["tone", "secondLook", "budgets", "models"], sections: [AssistantSection] },
  { title: "Specialists", keys: ["specialists"], sections: [SpecialistsSection] },
  { title: "Widget", keys: ["widget"], sections: [WidgetSection] },
  { title: "Mail", keys: ["mail", "shopName"], sections: [MailSection] },
  YAML_TAB,
];

/** These lists show what is amiss with an item beside it. */
const LISTED = /^(refunds\.rules|specialists|escalation\.topics|hours\.weekly)\.\d|^actions\./;

function within({ keys }: Tab, findings: Issue[]): Issue[] {
  return findings.filter((finding) => keys.some((key) => belongsTo(key, finding)));
}

function hrefOf({ title }: Tab): string {
  return `/console/policy?tab=${title.toLowerCase()}`;
}

export function PolicyEditor({ submission, ...section }: SectionProps & { submission: Submission }): VNode {
  const { issues, warnings } = useCheck(section.draft);
  const yaml = useTypedYaml();
  const mayEdit = holdsRole("admin");
  const wanted = queryValue("tab");
  const shown = TABS.find(({ title }) => title.toLowerCase() === wanted) ?? TABS[0];
  const faulty = TABS.filter((tab) => tab !== shown && within(tab, issues).length > 0);
  return (
    <Form submission={submission} issues={within(shown, issues)} labelOf={fieldLabel} class="stack policy-editor">
      <Tabs
        label="Parts of the policy"
        tabs={TABS.map((tab) => ({ title: tab.title, href: hrefOf(tab), current: tab === shown }))}
      />
      {!mayEdit && <Notice tone="info">Only an admin can change the policy.</Notice>}
      {yaml.value.isPending && shown !== YAML_TAB && (
        <Notice tone="warning">
          <p>
            What you typed under <a href={hrefOf(YAML_TAB)}>YAML</a> is not in your draft yet.
          </p>
        </Notice>
      )}
      <FormError />
      {faulty.length > 0 && (
        <Notice tone="danger">
          {faulty.map((tab) => (
            <p key={tab.title}>
              Correct the errors under <a href={hrefOf(tab)}>{tab.title}</a> before you publish.
            </p>
          ))}
        </Notice>
      )}
      <WarningList labelled warnings={within(shown, warnings).filter(({ path }) => !LISTED.test(path))} />
      <WarningsContext.Provider value={warnings}>
        <div class="stack policy-parts">
          <fieldset class="stack" disabled={!mayEdit}>
            {shown.sections.map((Section, index) => (
              <Section key={`${shown.title}${index}`} {...section} />
            ))}
          </fieldset>
          {shown.readsBack && <PlainWords draft={section.draft} />}
        </div>
      </WarningsContext.Provider>
    </Form>
  );
}
