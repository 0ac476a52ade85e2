import "./site-rules.css";
import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Settings, SiteMode, SiteRule } from "../../../protocol/generated";
import { sites } from "../../../protocol/sites";
import { Button, IconButton } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { Select, TextField } from "../../../ui/field";
import { usePerform } from "../../../ui/toast";
import { useQuery } from "../../query";
import { useSettings } from "../../settings";
import { MCP, siteKey, siteName } from "../../site-names";
import { Section } from "./section";

const chatSites = sites.map(({ host }) => siteKey(host));
const builtIn = [...chatSites, MCP];

/** Only a chat site has a content script, which automatic mode needs. */
function modesOf(site: string, current: SiteMode): [SiteMode, string][] {
  const modes: [SiteMode, string][] = [
    ["off", "Off"],
    ["suggest", site === MCP ? "On" : "Suggest"],
    ["automatic", "Automatic"],
  ];
  return chatSites.includes(site) || current === "automatic" ? modes : modes.slice(0, 2);
}

/** The site whose rule the host applies: the site itself, or the nearest domain above it that has one. */
function ruledBy(site: string, rules: Settings["sites"]): string {
  const labels = site.split(".");
  return labels.map((_, index) => labels.slice(index).join(".")).find((name) => Object.hasOwn(rules, name)) ?? site;
}

function parseSite(typed: string): string {
  const address = typed.includes("://") ? typed.trim() : `https://${typed.trim()}`;
  const site = URL.canParse(address) ? siteKey(new URL(address).hostname) : "";
  if (!/^([\w-]+\.)+[\w-]+$|^localhost$/.test(site))
    throw new Error("Enter a site’s address, such as chat.example.com.");
  return site;
}

export function SiteRulesSection() {
  const perform = usePerform();
  const { settings, update } = useSettings();
  const collections = useQuery((signal) => call("collections.list", {}, { signal }), []).data?.collections ?? [];
  // The host drops a rule that only repeats the default, but its row stays while the user works on it.
  const [touched, setTouched] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  if (!settings) return null;

  const save = async (site: string, rule: SiteRule, text?: string) => {
    await update({ sites: { [site]: rule } });
    setTouched((others) => [...others, site]);
    return text ? { text } : undefined;
  };
  const add = (event: Event) => {
    event.preventDefault();
    void perform(async () => {
      const site = parseSite(typed);
      if (listed.includes(site)) return { text: `${siteName(site)} is already listed` };
      const outcome = await save(site, { mode: "off" }, `Backstory is now off on ${site}`);
      setTyped("");
      return outcome;
    });
  };
  const remove = (site: string) =>
    perform(async () => {
      const rule = settings.sites[site] ?? {};
      await update({ sites: { [site]: {} } });
      setTouched((others) => others.filter((other) => other !== site));
      return { text: `Removed the rule for ${site}`, undo: () => save(site, rule) };
    });
  const listed = [...new Set([...builtIn, ...[...Object.keys(settings.sites), ...touched].sort()])];

  return (
    <Section title="Sites">
      <p class="soft">
        <strong>Suggest</strong> adds only what you accept. <strong>Automatic</strong> adds the gems that fit as you
        send, without asking. <strong>Off</strong> gives a site nothing.
      </p>
      {listed.map((site) => {
        const owner = ruledBy(site, settings.sites);
        return (
          <SiteRow
            key={site}
            site={site}
            owner={owner}
            rule={settings.sites[owner] ?? {}}
            collections={collections.map(({ name }) => name)}
            onChange={(rule) => perform(() => save(site, rule))}
            onRemove={builtIn.includes(site) ? undefined : () => remove(site)}
          />
        );
      })}
      <form class="site-add" onSubmit={add}>
        <TextField
          label="Another site"
          hideLabel
          placeholder="Another site, such as chat.example.com"
          value={typed}
          onChange={setTyped}
        />
        <Button submit disabled={typed.trim() === ""}>
          Add site
        </Button>
      </form>
    </Section>
  );
}

interface SiteRowProps {
  site: string;
  /** The site that the rule is saved under. */
  owner: string;
  rule: SiteRule;
  collections: string[];
  onChange(rule: SiteRule): void;
  onRemove?(): void;
}

function SiteRow({ site, owner, rule, collections, onChange, onRemove }: SiteRowProps) {
  const name = siteName(site);
  const mode = rule.mode ?? "suggest";
  const blocked = rule.blockedCollections ?? [];
  const block = (blockedCollections: string[]) => onChange({ ...rule, blockedCollections });
  const open = collections.filter((each) => !blocked.some((other) => other.toLowerCase() === each.toLowerCase()));
  const detail = owner !== site ? `Follows ${owner}` : site === MCP ? "Through MCP" : name !== site && site;
  return (
    <fieldset class="site-rule" aria-label={name}>
      <div>
        <h3>{name}</h3>
        {detail && <p class="soft">{detail}</p>}
      </div>
      {onRemove && <IconButton icon="trash" label={`Remove ${name}`} onClick={onRemove} />}
      {mode !== "off" && (
        <Select
          label={`Block a collection for ${name}`}
          hideLabel
          options={[["", "Block a collection…"], ...open.map((each): [string, string] => [each, each])]}
          value=""
          onChange={(collection) => block([...blocked, collection])}
        />
      )}
      <Select
        label={`Mode for ${name}`}
        hideLabel
        options={modesOf(site, mode)}
        value={mode}
        onChange={(next) => onChange({ ...rule, mode: next })}
      />
      {mode !== "off" && blocked.length > 0 && (
        <p class="site-blocked soft">
          Never gets
          {blocked.map((collection) => (
            <Tag
              key={collection}
              tone="danger"
              remove={{
                label: `Allow ${collection} again`,
                onClick: () => block(blocked.filter((other) => other !== collection)),
              }}
            >
              {collection}
            </Tag>
          ))}
        </p>
      )}
    </fieldset>
  );
}
