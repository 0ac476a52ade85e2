// Generated from internal/wire by `make protocol`. Do not edit.

export interface Actions {
  "contextEngine.isReady": { params: Record<never, never>; reply: ReadyReply };
  "contextEngine.getStats": { params: Record<never, never>; reply: StatsReply };
  "host.status": { params: Record<never, never>; reply: StatusReply };
  "host.stop": { params: Record<never, never>; reply: Record<never, never> };
  "host.cancel": { params: CancelParams; reply: Record<never, never> };
  "settings.get": { params: Record<never, never>; reply: SettingsReply };
  "settings.update": { params: UpdateSettingsParams; reply: SettingsReply };
  "model.fetch": { params: Record<never, never>; reply: Record<never, never> };
  "contextEngine.addGem": { params: AddGemParams; reply: SavedGemReply };
  "contextEngine.getGem": { params: GemParams; reply: GemReply };
  "contextEngine.updateGem": { params: UpdateGemParams; reply: SavedGemReply };
  "contextEngine.deleteGem": { params: GemParams; reply: Record<never, never> };
  "contextEngine.getAllGems": { params: GetAllGemsParams; reply: GemsReply };
  "contextEngine.search": { params: SearchGemsParams; reply: SearchGemsReply };
  "contextEngine.muteGem": { params: MuteGemParams; reply: GemReply };
  "contextEngine.getOffers": { params: Record<never, never>; reply: OffersReply };
  "contextEngine.answerOffer": { params: AnswerOfferParams; reply: Record<never, never> };
  "enrich-prompt": { params: EnrichParams; reply: EnrichReply };
  "sources.index": { params: IndexParams; reply: IndexReply };
  "sources.upload": { params: UploadParams; reply: UploadReply };
  "sources.get": { params: SourceParams; reply: SourceReply };
  "sources.lookUp": { params: LookUpParams; reply: LookUpReply };
  "sources.list": { params: ListSourcesParams; reply: SourcesReply };
  "sources.search": { params: SearchSourcesParams; reply: SearchSourcesReply };
  "sources.delete": { params: SourceParams; reply: Record<never, never> };
  "sources.retry": { params: SourceParams; reply: Record<never, never> };
  "sources.answer": { params: ResearchParams; reply: Answer };
  "llm.status": { params: Record<never, never>; reply: LLMStatusReply };
  "llm.setKey": { params: SetLLMKeyParams; reply: LLMStatusReply };
  "llm.test": { params: Record<never, never>; reply: TestLLMReply };
  "library.import": { params: ImportParams; reply: ImportReport };
  "contextEngine.addGems": { params: AddGemsParams; reply: ImportCounts };
  "library.export": { params: ExportParams; reply: ExportReply };
  "sources.research": { params: ResearchParams; reply: Research };
  "documents.open": { params: IndexParams; reply: DocumentReply };
  "mentions.suggest": { params: MentionsParams; reply: MentionsReply };
  "bundle.get": { params: Conversation; reply: BundleReply };
  "bundle.update": { params: UpdateBundleParams; reply: BundleReply };
  "conversation.move": { params: MoveParams; reply: Record<never, never> };
  "conversation.sent": { params: SentParams; reply: SentReply };
  "presets.list": { params: Record<never, never>; reply: PresetsReply };
  "presets.save": { params: SavePresetParams; reply: Record<never, never> };
  "presets.delete": { params: PresetParams; reply: Record<never, never> };
  "receipts.list": { params: ListReceiptsParams; reply: ReceiptsReply };
  "receipts.usage": { params: SiteParams; reply: UsageReply };
  "receipts.delete": { params: SiteParams; reply: Record<never, never> };
  "contextEngine.updateGems": { params: UpdateGemsParams; reply: ChangedReply };
  "contextEngine.deleteGems": { params: GemIDsParams; reply: ChangedReply };
  "contextEngine.restoreGems": { params: RestoreGemsParams; reply: RestoredReply };
  "contextEngine.getKindLabels": { params: KindsParams; reply: KindLabelsReply };
  "collections.list": { params: Record<never, never>; reply: CollectionsReply };
  "collections.rename": { params: RenameCollectionParams; reply: ChangedReply };
  "receipts.deleteOne": { params: ReceiptParams; reply: Record<never, never> };
  "library.forget": { params: ForgetParams; reply: Forgotten };
  "library.purge": { params: Record<never, never>; reply: Record<never, never> };
  "library.snapshot": { params: Record<never, never>; reply: Record<never, never> };
  "inbox.list": { params: Record<never, never>; reply: InboxReply };
  "inbox.propose": { params: ProposeParams; reply: InboxReply };
  "inbox.answer": { params: AnswerProposalParams; reply: AnswerProposalReply };
}

/** The fields of the frames marked `partial` that come before a reply. */
export interface Partials {
  "sources.answer": AnswerProgress;
  "library.import": ImportProgress;
  "library.export": ExportPart;
}

/** The list or text that continues under a reply's `cursor`. */
export const pagedFields: Partial<Record<keyof Actions, string>> = {
  "contextEngine.getAllGems": "gems",
  "contextEngine.search": "results",
  "contextEngine.getOffers": "offers",
  "enrich-prompt": "prompt",
  "sources.get": "text",
  "sources.list": "sources",
  "sources.search": "results",
  "library.import": "facts",
  "presets.list": "presets",
  "receipts.list": "receipts",
  "receipts.usage": "usage",
  "collections.list": "collections",
  "inbox.list": "proposals",
};

export interface AddGemParams {
  gem: GemFields;
}

export interface AddGemsParams {
  gems: Fact[];
}

export interface Answer extends Research {
  state: AnswerState;
  answer: string;
  citations: number[];
  invalidCitations: number[];
  model?: string;
  failure?: LLMFailure;
}

export interface AnswerOfferParams {
  id: string;
  olderId: string;
  replace: boolean;
}

export interface AnswerProgress {
  research?: Research;
  text?: string;
}

export interface AnswerProposalParams {
  id: string;
  accept: boolean;
  value?: string;
}

export interface AnswerProposalReply {
  saved?: SavedGemReply;
}

export type AnswerState =
  | "answered"
  | "failed"
  | "off"
  | "nothingFound";

export interface Attachment extends Piece {
  id: string;
  title: string;
  url: string;
  tokens: number;
  gone?: boolean;
}

export interface Batch {
  contextIds: string[];
  text: string;
  tokens: number;
}

export interface BundleReply {
  attachments: Attachment[];
}

export interface CancelParams {
  target: string | number;
}

export interface CaptureSettings {
  automatic: boolean;
  blockedSites: string[];
  pausedUntil?: string;
}

export interface ChangedReply {
  changed: number;
}

export interface ChosenGem extends Gem {
  position: number;
  reason: string;
  tokens: number;
}

export interface CitedSource extends FoundSource {
  number: number;
  cost: number;
}

export type Code =
  | "bad_frame"
  | "unknown_action"
  | "invalid_params"
  | "not_found"
  | "too_large"
  | "duplicate"
  | "stale_cursor"
  | "unavailable"
  | "disk_full"
  | "skipped"
  | "no_text"
  | "password"
  | "damaged"
  | "unsupported"
  | "cancelled"
  | "daemon_failed"
  | "daemon_died"
  | "internal";

export interface Collection {
  name: string;
  gems: number;
}

export interface CollectionsReply {
  collections: Collection[];
}

export interface Context extends Piece {
  id: string;
  title: string;
  url: string;
  origin: Origin;
  content: string;
  extractedAt: string;
  metadata: ContextMetadata;
}

export interface ContextMetadata {
  pages?: number[];
  selectionBounds?: Range;
  characterRange: Range;
  extractionMethod: string;
  tokenCount: number;
  checksum: string;
  sourceChecksum: string;
  reducedFrom?: number;
}

export type ContextType =
  | "fullDocument"
  | "pageRange"
  | "textSelection"
  | "semanticChunk"
  | "reference";

export interface Conversation {
  site?: string;
  conversationId?: string;
}

export interface DateRange {
  from?: string;
  to?: string;
}

export interface DocumentReply {
  source: IndexedSource;
  piece: Piece;
  outcome: Outcome;
}

export interface EnrichParams {
  prompt: string;
  history?: string[];
  site?: string;
  conversationId?: string;
  exclude?: string[];
  resend?: string[];
  activeDocument?: string;
  unattended?: boolean;
  explicit?: boolean;
}

export interface EnrichReply extends Message {
}

export type ExportFormat =
  | "archive"
  | "csv";

export interface ExportParams {
  format?: ExportFormat;
}

export interface ExportPart {
  data: string;
}

export interface ExportReply {
  records: Record<string, number>;
  bytes: number;
}

export interface Fact {
  value: string;
  collections?: string[];
  semanticType?: SemanticType;
  state?: State;
  createdAt?: string;
  updatedAt?: string;
  doubt?: string;
}

export interface ForgetParams extends Scope {
  dryRun?: boolean;
}

export interface Forgotten {
  gems: number;
  sources: number;
  receipts: number;
  proposals: number;
}

export interface FoundSource extends Source {
  score: number;
  matches: Passage[];
}

export interface Gem {
  id: string;
  value: string;
  collections: string[];
  semanticType: SemanticType;
  state: State;
  createdAt: string;
  updatedAt: string;
  autoCollections?: boolean;
  autoType?: boolean;
  mutedFor?: string[];
  mayReplace?: string[];
  replacedBy?: string;
}

export interface GemEdit {
  state?: State;
  semanticType?: SemanticType;
  moveTo?: string;
  addTo?: string;
}

export interface GemFields {
  value?: string;
  collections?: string[];
  semanticType?: SemanticType;
  state?: State;
}

export interface GemFilters {
  collections?: string[];
  semanticTypes?: SemanticType[];
  dateRange?: DateRange;
}

export interface GemIDsParams {
  ids: string[];
}

export interface GemParams {
  id: string;
}

export interface GemReply {
  gem: Gem;
}

export interface GemsReply {
  gems: Gem[];
}

export interface GetAllGemsParams {
  filters?: GemFilters;
}

export interface ImportCounts {
  imported: number;
  skipped: number;
  failed: number;
  present: number;
  forgotten?: number;
  reasons: ImportReason[];
}

export interface ImportParams {
  text?: string;
  data?: string;
  uploadId?: string;
  name?: string;
  url?: string;
  as?: ReadAs;
  inFolder?: boolean;
  forgotten?: boolean;
}

export interface ImportProgress {
  done: number;
  total: number;
}

export interface ImportReason {
  failed: boolean;
  reason: string;
  count: number;
  examples: string[];
}

export interface ImportReport extends ImportCounts {
  formats: string[];
  as?: ReadAs;
  notes: string[];
  facts: Fact[];
}

export interface InboxReply {
  proposals: Proposal[];
}

export interface IndexParams {
  url: string;
  title?: string;
  html?: string;
  text?: string;
  batches?: string[];
  data?: string;
  uploadId?: string;
  selection?: Quote;
  kind?: SourceKind;
  savedAt?: string;
  automatic?: boolean;
}

export interface IndexReply {
  contextId: string;
  source: IndexedSource;
  outcome: Outcome;
}

export interface IndexedSource extends Source {
  embedded: number;
  failure?: string;
}

export interface Intent {
  type: IntentType;
  domain: string | null;
  semanticTypes: SemanticType[];
  kind: string;
  kindLabel: string;
}

export type IntentType =
  | "shopping"
  | "recommendation"
  | "planning"
  | "information";

export type KeyPlace =
  | "keychain"
  | "file";

export interface KindLabelsReply {
  labels: Record<string, string>;
}

export interface KindsParams {
  kinds: string[];
}

export type LLMCause =
  | "notSetUp"
  | "key"
  | "noSuchModel"
  | "rateLimit"
  | "quota"
  | "timeout"
  | "unreachable"
  | "refused"
  | "blocked"
  | "empty"
  | "malformed"
  | "cut";

export interface LLMFailure {
  cause: LLMCause;
  message: string;
  use: LLMUse;
  at: string;
}

export type LLMProvider =
  | "none"
  | "gemini"
  | "openai";

export interface LLMSettings {
  provider: LLMProvider;
  model: string;
  baseUrl: string;
  answers: boolean;
  planner: boolean;
  summaries: boolean;
}

export interface LLMStatus {
  model: string;
  address: string;
  local: boolean;
  keyIsSet: boolean;
  missing?: string;
  pendingSummaries?: number;
  lastFailure?: LLMFailure;
}

export interface LLMStatusReply {
  status: LLMStatus;
}

export type LLMUse =
  | "answers"
  | "planner"
  | "summaries"
  | "test";

export interface ListReceiptsParams extends Conversation {
  limit?: number;
}

export interface ListSourcesParams {
  filters?: SourceFilters;
  limit?: number;
  failed?: boolean;
}

export interface LookUpParams {
  url: string;
}

export interface LookUpReply {
  source?: IndexedSource;
  skip?: Skip;
}

export interface Mention {
  source: Source;
  text: string;
}

export interface MentionsParams {
  text: string;
}

export interface MentionsReply {
  mentions: Mention[];
  presets: string[];
}

export interface Message {
  prompt: string;
  gems: ChosenGem[];
  contexts: Context[];
  trace: Trace;
  notices: Notice[];
  told: Told;
  tokens: number;
  tokenLimit: number;
  mode: SiteMode;
}

export interface ModelChoice {
  id: string;
  description: string;
  bytes: number;
  downloaded: boolean;
}

export type ModelState =
  | "ready"
  | "downloading"
  | "missing"
  | "failed";

export interface ModelStatus {
  id: string;
  state: ModelState;
  reason?: string;
  doneBytes?: number;
  totalBytes?: number;
}

export interface MoveParams extends Conversation {
  to: string;
}

export interface MuteGemParams {
  id: string;
  kind: string;
  muted: boolean;
}

export interface Notice {
  kind: NoticeKind;
  id?: string;
  message: string;
}

export type NoticeKind =
  | "reduced"
  | "leftOut"
  | "gone"
  | "unknownMention"
  | "ambiguousMention";

export interface Offer {
  gem: Gem;
  older: Gem;
}

export interface OffersReply {
  offers: Offer[];
}

export type Origin =
  | "mention"
  | "bundle"
  | "activeDocument";

export type Outcome =
  | "added"
  | "updated"
  | "unchanged";

export interface Passage {
  chunkId: string;
  text: string;
  score: number;
  range: Range;
  page?: number;
  highlights: Range[];
}

export interface Piece {
  contextId: string;
  type: ContextType;
  pages?: number[];
  chunkId?: string;
  selectionId?: string;
}

export interface Preset {
  name: string;
  attachments: Attachment[];
}

export interface PresetParams {
  name: string;
}

export interface PresetsReply {
  presets: Preset[];
}

export interface Proposal {
  id: string;
  value: string;
  site: string;
  proposedAt: string;
}

export interface ProposeParams {
  value: string;
  site?: string;
}

export interface Protection {
  keyIn: KeyPlace;
  purgeDue: boolean;
  snapshots: string[];
}

export interface Quote {
  text: string;
  prefix?: string;
  suffix?: string;
}

export interface Range {
  start: number;
  end: number;
}

export type ReadAs =
  | "gems"
  | "source";

export interface ReadyReply {
  isReady: boolean;
}

export interface Receipt extends Conversation {
  id: string;
  messageKey?: string;
  sentAt: string;
  gems: ToldGem[];
  contexts: Attachment[];
  tokens: number;
}

export interface ReceiptParams {
  id: string;
}

export interface ReceiptsReply {
  receipts: Receipt[];
}

export interface RenameCollectionParams {
  from: string;
  to: string;
}

export interface Research {
  sources: CitedSource[];
  matches: Record<string, string[]>;
  batches: Batch[];
  totalTokens: number;
  prompt: string;
}

export interface ResearchParams {
  query: string;
  filters?: SourceFilters;
}

export interface RestoreGemsParams {
  gems: Gem[];
}

export interface RestoredReply {
  superseded: number;
}

export interface Retention {
  receiptDays: number;
  capturedDays: number;
}

export interface SavePresetParams extends Conversation {
  name: string;
  replace?: boolean;
}

export interface SavedGemReply {
  gem: Gem;
  duplicate?: boolean;
  offers: Offer[];
}

export interface Scope {
  gemIds?: string[];
  contextIds?: string[];
  site?: string;
  dateRange?: DateRange;
  everything?: boolean;
}

export interface ScoredGem extends Gem {
  score: number;
}

export interface SearchGemsParams {
  query: string;
  filters?: GemFilters;
  limit?: number;
  mode?: SearchMode;
  site?: string;
}

export interface SearchGemsReply {
  results: ScoredGem[];
}

export type SearchMode =
  | "hybrid"
  | "keyword"
  | "vector";

export interface SearchSourcesParams {
  query: string;
  filters?: SourceFilters;
  limit?: number;
  mode?: SearchMode;
  relevantOnly?: boolean;
  asYouType?: boolean;
}

export interface SearchSourcesReply {
  results: FoundSource[];
}

export interface Selection extends Quote {
  id: string;
  bounds?: Range;
  page?: number;
  savedAt: string;
}

export type SemanticType =
  | "constraint"
  | "preference"
  | "activity"
  | "characteristic"
  | "goal";

export interface SentParams extends Conversation {
  message: string;
  messageKey?: string;
  gemIds?: string[];
  contexts?: Context[];
  removed?: string[];
  temporary?: boolean;
}

export interface SentReply {
  receipt?: Receipt;
  proposals: Proposal[];
}

export interface SetLLMKeyParams {
  key: string;
}

export interface Settings {
  model?: string;
  modelFolder?: string;
  capture: CaptureSettings;
  llm: LLMSettings;
  tokenLimit: number;
  activeDocument: boolean;
  proposeGems: boolean;
  retention: Retention;
  sites: Record<string, SiteRule>;
}

export interface SettingsReply {
  settings: Settings;
  models: ModelChoice[];
}

export type SiteMode =
  | "off"
  | "suggest"
  | "automatic";

export interface SiteParams {
  site?: string;
}

export interface SiteRule {
  mode?: SiteMode;
  blockedCollections?: string[];
}

export interface Skip {
  rule: SkipRule;
  reason: string;
}

export type SkipRule =
  | "off"
  | "paused"
  | "notWeb"
  | "blocked"
  | "signIn";

export interface Source {
  contextId: string;
  url: string;
  title: string;
  description: string;
  summary: string;
  category: string;
  kind: SourceKind;
  site: string;
  chunks: number;
  pages?: number;
  tokens: number;
  method: string;
  checksum: string;
  savedAt: string;
  automatic?: boolean;
  cached?: boolean;
}

export interface SourceFilters {
  sites?: string[];
  categories?: string[];
  kinds?: SourceKind[];
  contextIds?: string[];
  dateRange?: DateRange;
}

export type SourceKind =
  | "page"
  | "pdf"
  | "file"
  | "conversation"
  | "selection"
  | "bookmark";

export interface SourceParams {
  contextId: string;
}

export interface SourceReply {
  source: IndexedSource;
  selections: Selection[];
  pageStarts?: number[];
  text: string;
}

export interface SourcesReply {
  sources: IndexedSource[];
  total: number;
  sites: string[];
  categories: string[];
}

export type State =
  | "default"
  | "favorited"
  | "hidden";

export interface Stats {
  gems: number;
  sources: number;
  chunks: number;
  pendingJobs: number;
  pendingChunks: number;
  failedJobs: number;
  model: string;
  backend: string;
}

export interface StatsReply {
  stats: Stats;
}

export interface StatusReply {
  version: string;
  pid: number;
  home: string;
  log: string;
  stats: Stats;
  model: ModelStatus;
  protection: Protection;
}

export interface TestLLMReply {
  model: string;
  milliseconds: number;
  failure?: LLMFailure;
}

export interface Told {
  gems: ChosenGem[];
  contexts: Context[];
}

export interface ToldGem {
  id: string;
  value: string;
  edited?: boolean;
  gone?: boolean;
}

export interface Trace {
  intent: Intent;
  subQuestions: string[];
  aiCalls: number;
  notice?: string;
}

export interface UpdateBundleParams extends Conversation {
  clear?: boolean;
  remove?: string[];
  preset?: string;
  add?: Piece[];
}

export interface UpdateGemParams {
  id: string;
  gem: GemFields;
}

export interface UpdateGemsParams {
  ids: string[];
  edit: GemEdit;
}

export interface UpdateSettingsParams {
  settings: { [K in keyof Settings]?: Partial<Settings[K]> };
}

export interface UploadParams {
  uploadId?: string;
  offset?: number;
  data: string;
}

export interface UploadReply {
  uploadId: string;
}

export interface Usage {
  id: string;
  isSource?: boolean;
  title: string;
  sent: number;
  removed: number;
  lastSent?: string;
}

export interface UsageReply {
  usage: Usage[];
  messages: Record<string, number>;
}
