import { z } from "zod";
import { grantSchema, roleSchema, staffMemberSchema } from "../../../schema/api/staff.ts";
import { emailSchema } from "../../../schema/domain/customer.ts";
import { amountsSchema } from "../../../schema/domain/policy.ts";

/** The reply of `GET /v1/session`, and of both ways to sign in. */
export const sessionSchema = z.object({
  staff: staffMemberSchema,
  demo: z.boolean(),
  /** True when no model is configured. */
  guided: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;

const password = z.string().max(200, "Must be at most 200 characters");

const newPasswordSchema = password.min(12, "Must be at least 12 characters");

const nameSchema = z.string().trim().min(1, "Must not be blank").max(100);

export const signInSchema = z.object({ email: emailSchema, password });
export type SignIn = z.infer<typeof signInSchema>;

/**
 * A link that sets a password, sent with `token` alone answers 422 `setup_required` and stays valid. A used or expired link
 * answers 401 `invalid_link`.
 */
export const linkSchema = z.object({
  token: z.string().min(1).max(200),
  name: nameSchema.optional(),
  email: emailSchema.optional(),
  password: newPasswordSchema.optional(),
});
export type LinkRequest = z.infer<typeof linkSchema>;

export const accountSchema = staffMemberSchema.extend({
  email: z.string(),
  status: z.enum(["invited", "active", "deactivated"]),
});
export type Account = z.infer<typeof accountSchema>;

export const invitationSchema = z.strictObject({
  name: nameSchema,
  email: emailSchema,
  role: roleSchema,
  approvalLimit: amountsSchema.nullable().default(null),
});
export type Invitation = z.infer<typeof invitationSchema>;

export const accountChangeSchema = z
  .strictObject({ name: nameSchema, role: roleSchema, approvalLimit: amountsSchema.nullable(), active: z.boolean() })
  .partial();
export type AccountChange = z.infer<typeof accountChangeSchema>;

export const passwordLinkSchema = z.object({
  account: accountSchema,
  /** Where the member chooses a password. A bare path when `publicUrl` is not configured. */
  link: z.string(),
  /** A mail with the link is on its way. */
  mailed: z.boolean(),
});
export type PasswordLink = z.infer<typeof passwordLinkSchema>;

export const resetRequestSchema = z.object({ email: emailSchema });

export const passwordChangeSchema = z.object({ current: signInSchema.shape.password, password: newPasswordSchema });

export const newApiTokenSchema = z.strictObject({
  name: nameSchema,
  role: roleSchema,
  /** Given, even empty, the token can read and note and do only these. Left out, it has all the rights of its role. */
  grants: z.array(grantSchema).max(grantSchema.options.length).optional(),
});
export type NewApiToken = z.infer<typeof newApiTokenSchema>;

export const apiTokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** As it stands now: never above its maker's. */
  role: roleSchema,
  /** Null: it is not limited. */
  grants: z.array(grantSchema).nullable(),
  maker: z.object({ id: z.string(), name: z.string() }),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
});
export type ApiToken = z.infer<typeof apiTokenSchema>;

export const issuedApiTokenSchema = z.object({ id: z.string(), token: z.string() });
export type IssuedApiToken = z.infer<typeof issuedApiTokenSchema>;
