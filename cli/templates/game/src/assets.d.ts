// Importing an image gives its path, for image() and sheet().
declare module '*.png' {
  const path: string;
  export default path;
}
