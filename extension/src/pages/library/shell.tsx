import "./shell.css";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { Icon, type IconName, Mark } from "../../ui/icon";
import { useHash } from "../hash";
import { VersionNotice } from "./version-notice";

export interface View {
  /** The view's address is #id. What follows a slash, as in #id/more, is the view's own to read. */
  id: string;
  title: string;
  icon: IconName;
  Component: FunctionComponent;
  /** Shown after the title in the navigation. */
  Badge?: FunctionComponent;
}

export function Shell({ views }: { views: [View, ...View[]] }) {
  const hash = useHash();
  const current = views.find(({ id }) => hash.split("/")[0] === `#${id}`) ?? views[0];

  useEffect(() => {
    document.title = `${current.title} · Backstory`;
  }, [current]);

  return (
    <div class="shell">
      <header class="sidebar">
        <p class="brand">
          <Mark size={24} />
          <span>Backstory</span>
        </p>
        <nav aria-label="Library">
          {views.map((view) => (
            <a
              key={view.id}
              href={`#${view.id}`}
              title={view.title}
              aria-current={view === current ? "page" : undefined}
            >
              <Icon name={view.icon} />
              <span class="nav-title">{view.title}</span>
              {view.Badge && <view.Badge />}
            </a>
          ))}
        </nav>
        <p class="sidebar-note">
          <Icon name="lock" size={14} />
          Kept on this computer
        </p>
      </header>
      {/* The key starts each view at its top. */}
      <main key={current.id}>
        <div class="view">
          <VersionNotice />
          <current.Component />
        </div>
      </main>
    </div>
  );
}

export function ViewHeader({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <header class="view-header">
      <h1>{title}</h1>
      <p class="soft">{children}</p>
    </header>
  );
}
