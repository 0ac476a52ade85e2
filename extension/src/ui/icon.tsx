const paths = {
  alert: "M8 2.2 14.3 13.2H1.7ZM8 6.6v2.9M8 11.3v.1",
  back: "M13 8H3M7 4 3 8l4 4",
  bolt: "M9 1.8 3.2 9.2h4.3L7 14.2l5.8-7.4H8.5Z",
  bookmark: "M4 2.2h8v11.6L8 10.9l-4 2.9Z",
  chat: "M2.2 3h11.6v8H7.5l-3 2.7V11H2.2Z",
  check: "m3.2 8.4 3.2 3.2 6.4-7",
  chevron: "m6 3.5 4.5 4.5L6 12.5",
  close: "m4 4 8 8M12 4l-8 8",
  copy: "M6 6h7.5v7.5H6ZM10 3.8V2.5H2.5V10h1.3",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.5h10",
  edit: "m2.5 13.5.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8ZM9.5 4l2.5 2.5",
  eye: "M1.5 8S3.8 3.5 8 3.5 14.5 8 14.5 8 12.2 12.5 8 12.5 1.5 8 1.5 8ZM6.2 8a1.8 1.8 0 1 0 3.6 0 1.8 1.8 0 0 0-3.6 0",
  eyeOff: "M1.5 8S3.8 3.5 8 3.5 14.5 8 14.5 8 12.2 12.5 8 12.5 1.5 8 1.5 8ZM2.5 2.5l11 11",
  file: "M3.5 1.8h5.7l3.3 3.3v9.1h-9ZM9 1.8v3.5h3.5M5.8 8.3h4.4M5.8 11h4.4",
  gem: "M4.6 2.6h6.8l3.1 3.9L8 14 1.5 6.5ZM1.5 6.5h13M5.5 6.5 8 14l2.5-7.5L8 2.6Z",
  history: "M2.6 6A5.7 5.7 0 1 1 2.5 9.5M2.3 2.8V6h3.2M8 5v3.2l2.2 1.3",
  inbox: "M2 9l1.8-6h8.4L14 9v4H2ZM2 9h3.4l.8 1.8h3.6l.8-1.8H14",
  info: "M2 8a6 6 0 1 0 12 0A6 6 0 0 0 2 8M8 7.5V11M8 5.2v.1",
  lock: "M3.5 7.2h9v6.3h-9ZM5.5 7.2V5a2.5 2.5 0 0 1 5 0v2.2",
  mute: "M2.5 8a5.5 5.5 0 1 0 11 0 5.5 5.5 0 0 0-11 0M4.2 4.2l7.6 7.6",
  open: "M6.5 3H3v10h10V9.5M9.5 2.5h4v4M13.5 2.5l-6 6",
  pause: "M5.5 3.2v9.6M10.5 3.2v9.6",
  plug: "M5.8 1.8v3M10.2 1.8v3M3.8 4.8h8.4v2.4a4.2 4.2 0 0 1-8.4 0ZM8 11.4v2.8",
  plus: "M8 3v10M3 8h10",
  quote: "M2.5 4h11M2.5 8h11M2.5 12h6",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0 4.5 4.5 0 0 0-9 0M10.4 10.4l3.1 3.1",
  settings:
    "M2 4.8h6.5M12.1 4.8H14M2 11.2h1.9M7.5 11.2H14M8.5 4.8a1.8 1.8 0 1 0 3.6 0 1.8 1.8 0 0 0-3.6 0M3.9 11.2a1.8 1.8 0 1 0 3.6 0 1.8 1.8 0 0 0-3.6 0",
  star: "m8 1.9 1.9 3.9 4.2.6-3 3 .7 4.2L8 11.6l-3.8 2 .7-4.2-3-3 4.2-.6Z",
  swap: "M2.5 5.2h11L11 2.7M13.5 10.8h-11L5 13.3",
  trash: "M2.5 4.3h11M6 4.3V2.5h4v1.8M3.9 4.3l.6 9.2h7l.6-9.2",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.3a3.5 3.5 0 0 1 0 7H7",
};

export type IconName = keyof typeof paths;

/** A decorative icon in the colour of the text around it. */
export function Icon({ name, size = 16 }: { name: IconName; size?: number }) {
  return (
    <svg
      class="icon"
      aria-hidden="true"
      width={size}
      height={size}
      viewBox="0 0 16 16"
      fill="none"
      stroke="currentColor"
      stroke-width="1.3"
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      <path d={paths[name]} />
    </svg>
  );
}

export function Mark({ size }: { size: number }) {
  return <img src="/icons/mark.svg" alt="" width={size} height={size} />;
}
