export type Json = string | number | boolean | null | undefined | Json[] | JsonObject;

export type JsonObject = { [key: string]: Json };
