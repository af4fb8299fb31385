import { expose } from 'comlink';
import { fetchRest } from './service/on-demand.ts';
import { type Engine, openHost, receive, salvage } from './service/places.ts';
import { reply } from './service/reply.ts';
import { Tab } from './service/tabs.ts';

let tab: Tab;

const engine: Engine = {
  open(place, settings, onStatus) {
    const [seed, own] = crypto.getRandomValues(new Uint32Array(2));
    tab = new Tab(place.kind === 'stored' ? place.name : `temporary ${own}`, async (id, locked) => {
      // Only a new workspace can be the one that a first visit opens.
      if (place.kind !== 'stored' || place.known) await fetchRest();
      const host = await openHost(place, id, locked, { seed, now: Date.now });
      host.keepTime();
      return host;
    });
    return tab.open(settings, onStatus);
  },
  call: (method, args) => tab.call(method, args),
  receive: (parcel, name) => reply(() => fetchRest().then(() => receive(parcel, name))),
  salvage: (name, page) => reply(() => fetchRest().then(() => salvage(name, page))),
};

expose(engine);
