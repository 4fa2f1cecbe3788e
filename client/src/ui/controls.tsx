// Native controls, dressed like the host's own.
import type { ReactNode } from 'react'
import type { Tone } from '../../../src/host/routes/views.ts'
import { Icon, type IconName } from './icon.tsx'

interface ButtonProps {
  kind?: 'primary' | 'danger'
  large?: boolean
  disabled?: boolean
  /** For screen readers, where several buttons show the same words. */
  label?: string
  /** Without it, the button submits its form. */
  onClick?: () => void
  children: ReactNode
}

/**
 * A disabled button stays focusable, so that the keyboard keeps its place while a request is under way.
 * The second half of a double click is ignored: by then the next question, or "Undo anyway", may be under the pointer.
 */
export function Button({ kind, large, disabled, label, onClick, children }: ButtonProps): ReactNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      className="pg-button"
      data-kind={kind}
      data-large={large}
      aria-label={label}
      aria-disabled={disabled}
      onClick={(event) => (disabled || event.detail > 1 ? event.preventDefault() : onClick?.())}
    >
      {children}
    </button>
  )
}

export function CloseButton({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  return (
    <button type="button" className="pg-icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  )
}

/** Ties a control to its label and to the text that describes it. */
export interface Labelled {
  id?: string
  'aria-label'?: string
  'aria-describedby'?: string
}

export function Switch({ on, onChange, ...aria }: Labelled & { on: boolean; onChange: (on: boolean) => void }): ReactNode {
  return <button type="button" role="switch" className="pg-switch" aria-checked={on} onClick={() => onChange(!on)} {...aria} />
}

interface SelectProps<Value> extends Labelled {
  value: Value
  options: readonly (readonly [value: Value, label: string])[]
  onChange: (value: Value) => void
}

export function Select<Value extends string>({ value, options, onChange, ...aria }: SelectProps<Value>): ReactNode {
  return (
    <span className="pg-select">
      <select className="pg-input" value={value} onChange={(event) => onChange(event.target.value as Value)} {...aria}>
        {options.map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
      <Icon name="chevron" />
    </span>
  )
}

export function Search({
  label,
  value,
  onChange,
}: {
  label: string
  value: string
  onChange: (text: string) => void
}): ReactNode {
  return (
    <input
      type="search"
      className="pg-input pg-search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  )
}

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="pg-badge" data-tone={tone}>
      {children}
    </span>
  )
}

export function Note({ tone, icon, children }: { tone: Tone; icon: IconName; children: ReactNode }): ReactNode {
  return (
    <div className="pg-note" data-tone={tone}>
      <Icon name={icon} tone={tone} />
      <div className="pg-grow">{children}</div>
    </div>
  )
}

export function Failure({ id, children }: { id?: string; children: string | undefined }): ReactNode {
  return (
    children && (
      <p id={id} className="pg-error" role="alert">
        {children}
      </p>
    )
  )
}

/** One term of a `<dl className="pg-facts">`. It is left out when there is nothing to say. */
export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (!children || (Array.isArray(children) && children.length === 0)) return null
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  )
}
