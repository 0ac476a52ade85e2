import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../../ui/icon";

interface RowProps {
  icon: IconName;
  name: string;
  detail?: ComponentChildren;
  /** Shows all of a long name. */
  wrap?: boolean;
  children?: ComponentChildren;
}

export function Row({ icon, name, detail, wrap, children }: RowProps) {
  return (
    <li class="row">
      <Icon name={icon} />
      <div>
        <p class={wrap ? "user-text" : undefined} dir="auto">
          {name}
        </p>
        {detail && <p class="soft user-text">{detail}</p>}
      </div>
      {children}
    </li>
  );
}
