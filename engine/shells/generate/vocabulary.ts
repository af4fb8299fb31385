/** The words that generated text is made of. Addresses use the domains and numbers that are reserved for examples. */
import { pad } from '../../values/times.ts';

/** Endless distinct texts. Values that are drawn at random come from the first `usual`. */
export interface Texts {
  readonly usual: number;
  at(n: number): string;
}

const CATEGORIES: readonly (readonly [RegExp, string])[] = [
  [/\b(status|stage)$/, 'new open paid shipped closed'],
  [/\b(severity|level|priority)$/, 'low normal high critical'],
  [/\b(sky|weather|conditions?)$/, 'clear haze cloud fog rain squall snow'],
  [/\b(gender|sex)$/, 'female male other'],
  [/\b(region|zone|shore|direction|continent)$/, 'north south east west central'],
  [/\bcountry( code)?$/, 'US IN BR DE JP NG GB FR MX ID CA KE ES AU SE PL KR EG AR VN'],
  [/\bcurrency( code)?$/, 'USD EUR JPY GBP INR BRL'],
  [/\b(language|lang|locale)$/, 'en es zh hi pt fr de ja'],
  [/\b(tier|plan)$/, 'free basic plus team'],
  [/\brole$/, 'reader writer editor owner'],
  [/\bcolou?r$/, 'white red green blue amber black'],
  [/\b(category|department)$/, 'books garden kitchen music outdoors tools toys travel'],
  [/\bgenre$/, 'comedy drama folk history jazz mystery science western'],
  [/\b(platform|os)$/, 'android ios linux macos windows'],
  [/\b(type|kind|action)$/, 'create view update share delete'],
  [/\b(weekday|day of week)$/, 'Mon Tue Wed Thu Fri Sat Sun'],
  [/\bstate( or province)?$/, 'CA TX FL NY PA IL OH GA NC MI NJ VA WA AZ MA'],
  [/^(is|has) /, 'no yes'],
  [/^(stars|rating)$/, '1 2 3 4 5'],
  [/\bhour of day$/, Array.from({ length: 24 }, (_, hour) => hour).join(' ')],
  [/\byear$/, Array.from({ length: 76 }, (_, year) => 1950 + year).join(' ')],
];

/** The few values of a column with this name, if it is one that has only a few. */
export function categoriesFor(words: string): string[] | undefined {
  return CATEGORIES.find(([name]) => name.test(words))?.[1].split(' ');
}

const GIVEN =
  'Ada Bao Carlos Dara Elif Farid Grace Hana Ines Jonas Kofi Lena Mateo Noor Olga Priya Quinn Ravi Sara Tomas Uma Viktor Wanjiru Yuki Zane';
const FAMILY =
  'Abara Berg Costa Dubois Eze Fischer Garcia Haddad Ito Jensen Kim Lopez Moreau Novak Okafor Patel Rossi Silva Tanaka Usman Varga Walsh Yilmaz Zhang';
const CITIES =
  'Oslo Lima Accra Kyoto Porto Quito Hanoi Perth Cairo Leeds Austin Mumbai Nairobi Krakow Seoul Recife Lyon Izmir Dakar Turin Ottawa Bergen Cusco Malmo Jakarta Tunis Denver Busan Ghent Manila';
const ADJECTIVES = 'amber brisk calm deep early fine gentle hidden iron late little narrow old quiet silver wild';
const NOUNS =
  'anchor basket bridge compass garden harbour kettle ladder lantern meadow orchard river saddle tower valley';
const VERBS = 'passed reached missed followed found crossed left watched';
const TAGS = 'new sale local urgent outdoor family classic weekend travel review draft archive';

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

/** Every combination of one word from each list, and then the same again with a number. */
function combined(lists: readonly string[], join: (words: string[], round: string) => string): Texts {
  const split = lists.map((list) => list.split(' '));
  const usual = split.reduce((product, { length }) => product * length, 1);
  return {
    usual,
    at(n) {
      let [rest, turn] = [n, 0];
      const words = split.map((list) => {
        // Adding the earlier places makes every word change from one value to the next.
        turn += rest % list.length;
        rest = Math.floor(rest / list.length);
        return list[turn % list.length];
      });
      return join(words, rest > 0 ? String(rest + 1) : '');
    },
  };
}

function phrase(...lists: string[]): Texts {
  return combined(lists, (words, round) => capitalised(`${words.join(' ')} ${round}`.trimEnd()));
}

const TEXTS: readonly (readonly [RegExp, () => Texts])[] = [
  [/\be?mails?\b/, () => combined([GIVEN, FAMILY], (name, n) => `${name.join('.')}${n}@example.org`.toLowerCase())],
  [
    /\b(user ?name|login|handle|user|author|sender|recipient|owner|followers?)$/,
    () => combined([GIVEN, FAMILY], (name, n) => `${name.join('_')}${n}`.toLowerCase()),
  ],
  [/\b(first ?name|given name|keeper)$/, () => phrase(GIVEN)],
  [/\b(last ?name|family name|surname)$/, () => phrase(FAMILY)],
  [/\b(city|town|location|place)( name)?$/, () => phrase(CITIES)],
  [
    /\b(phones?|mobile)\b/,
    () => ({ usual: 80_000, at: (n) => `+1-${200 + Math.floor(n / 100)}-555-01${pad(n % 100, 2)}` }),
  ],
  [
    /\b(url|link|website|image|photo|avatar|thumbnail)$/,
    () => combined([ADJECTIVES, NOUNS], (path, n) => `https://example.org/${path.join('-')}${n}`),
  ],
  [/\b(street|address)$/, () => combined([NOUNS], ([noun], n) => `${n || 1} ${capitalised(noun)} Street`)],
  [/\b(zip|postcode|postal)\b/, () => ({ usual: 5000, at: (n) => String(10_001 + 17 * n) })],
  [/\b(tags?|labels?|topics?)$/, () => combined([TAGS], ([tag], n) => tag + n)],
  [
    /\b(body|text|messages?|comments?|description|content|notes?|summary|bio|review|payload)$/,
    () =>
      combined(
        [ADJECTIVES, NOUNS, VERBS, NOUNS],
        ([adjective, noun, verb, object], n) => `The ${adjective} ${noun} ${verb} the ${object}${n && ` ${n} times`}.`,
      ),
  ],
  [/^((full|customer|display|author|member) )?name$|\b(customer|person|artist|player)$/, () => phrase(GIVEN, FAMILY)],
  [/\b(name|title|subject|product|item|album|song|ships?|lighthouse)$/, () => phrase(ADJECTIVES, NOUNS)],
];

/** A name that suggests nothing gives numbered values: `sensor_id` gives `sensor-0001`. */
export function textsFor(words: string): Texts {
  const known = TEXTS.find(([name]) => name.test(words));
  if (known) return known[1]();
  const stem = words.replace(/ id$/, '').replaceAll(' ', '-') || 'value';
  return { usual: 1000, at: (n) => `${stem}-${pad(n + 1, 4)}` };
}
