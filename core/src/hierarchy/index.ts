export { Attachment, Facing, findRoot } from './attachment.ts';
export { Children, getChildren, setParent } from './parent.ts';
