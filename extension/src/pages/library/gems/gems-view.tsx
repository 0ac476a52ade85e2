import "./gems.css";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../../../ui/button";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { Tabs } from "../../../ui/tabs";
import { ModelNotice } from "../../model-notice";
import { useHostStatus } from "../host-status";
import { ViewHeader } from "../shell";
import { AddGem } from "./add-gem";
import { Browser } from "./browser";
import { Collections } from "./collections";
import { type Filter, listCollections, noFilter } from "./filter";
import { Offers } from "./offers";
import { useGemStore } from "./store";

export function GemsView() {
  const store = useGemStore();
  const status = useHostStatus();
  const [filter, setFilter] = useState(noFilter);
  const [tab, setTab] = useState<"gems" | "collections">("gems");
  const collections = useMemo(() => listCollections(store.gems ?? []), [store.gems]);
  const browse = (next: Filter) => {
    setFilter(next);
    setTab("gems");
  };
  const retry = () => {
    store.reload();
    status.reload();
  };
  const add = async (value: string) => {
    const added = await store.add(value);
    if (added) browse(noFilter);
    return added;
  };

  return (
    <>
      <ViewHeader title="Gems">
        Facts about you. A chat gets only the ones that fit, within the rules that you set.
      </ViewHeader>
      {store.failure && <FailureState failure={store.failure} onRetry={retry} />}
      {!store.failure && !store.gems && <Loading label="Loading gems" />}
      {store.gems && (
        <>
          <ModelNotice model={status.data?.model} onOpenSettings={() => location.assign("#settings/model")} />
          <AddGem onAdd={add} />
          <Offers offers={store.offers} onAnswer={store.answer} />
          {store.gems.length > 0 ? (
            <div>
              <Tabs<typeof tab>
                label="Browse"
                tabs={[
                  { id: "gems", title: "All gems" },
                  { id: "collections", title: "Collections", count: store.whole ? collections.length : undefined },
                ]}
                current={tab}
                onChange={setTab}
              >
                {tab === "gems" ? (
                  <Browser
                    gems={store.gems}
                    collections={collections.map(({ name }) => name)}
                    store={store}
                    filter={filter}
                    onFilter={setFilter}
                  />
                ) : !store.whole ? (
                  <Loading label="Loading collections" />
                ) : (
                  <Collections
                    collections={collections}
                    store={store}
                    onOpen={(collection) => browse({ ...noFilter, collection })}
                  />
                )}
              </Tabs>
            </div>
          ) : (
            <EmptyState
              icon="gem"
              title="No gems yet"
              text="Start with what you keep repeating to assistants: where you live, what you can’t eat, the tools you use. One fact each."
            >
              <Button icon="download" onClick={() => location.assign("#import")}>
                Import what an assistant remembers
              </Button>
            </EmptyState>
          )}
        </>
      )}
    </>
  );
}
